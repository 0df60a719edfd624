package dev.rune.run.workload;

import static java.util.stream.Collectors.toList;

import dev.rune.jvm.Job;
import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Flake;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Selectors;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.progress.Plan;
import dev.rune.retry.Repeats;
import dev.rune.retry.Retries;
import dev.rune.retry.RetryBatch;
import dev.rune.wire.JvmIdentity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests that one JVM was given, until each has a verdict: through lost JVMs, retries and repeats. */
public final class Workload implements Job {
    /** Only this many failures get a search for a polluter, as each search starts a JVM and most find none. */
    private static final int MAX_CLASSIFIED_FAILURES = 3;

    private final ExecutionRecord record;
    private final RetryPolicy policy;
    private final SuiteLog suites;
    private final Plan plan = new Plan();
    private final LostRows lostRows = new LostRows();
    private final Retries retries;
    private final @Nullable Repeats repeats;
    /** Tests that have started and have no result, by the id that their JVM gave. */
    private final Map<String, TestCase> announced = new LinkedHashMap<>();

    private final Set<String> owners = new HashSet<>();
    private final List<Victim> victims = new ArrayList<>();
    private final List<TestCase> cancelled = new ArrayList<>();
    private List<TestCase> interrupted = List.of();
    private final ClassClock clock = new ClassClock();
    private final Feed feed;
    /** What a lost JVM has left of its batch. */
    private @Nullable Batch pending;
    /** The batch whose tests are running for the first time, or null if there is none. */
    private @Nullable Batch firstRun;

    private FurtherRows furtherRows = new FurtherRows(Batch.ASSIGNED);
    /** The running pass of retries. While it is set, the JVM's reports are of retries, even in the middle of a first run. */
    private @Nullable RetryBatch again;

    private int progressAtStart;
    private boolean listing;
    private boolean anyLost;
    private boolean anyResult;

    public Workload(ExecutionRecord record, RetryPolicy policy, Feed feed) {
        this.record = record;
        this.policy = policy;
        this.feed = feed;
        suites = new SuiteLog(record);
        retries = new Retries(policy.rules, policy.budget, new Verdicts());
        repeats = policy.repeat > 1 ? new Repeats(policy.repeat) : null;
    }

    /** True if another JVM is needed. */
    public synchronized boolean hasMore() {
        return pending != null || feed.hasMore() || retries.hasMore();
    }

    public synchronized boolean anyResult() {
        return anyResult;
    }

    /** Returns the classes that this workload's JVMs have planned to run. */
    public synchronized Set<String> owners() {
        return Set.copyOf(owners);
    }

    /** How long each top-level class took on its first run. */
    public synchronized Map<String, Long> classTimes() {
        return clock.millis();
    }

    /** The tests that other classes may have polluted. Each awaits a call of {@link #decide}. */
    public synchronized List<Victim> victims() {
        return List.copyOf(victims);
    }

    public synchronized List<TestResult> unreported() {
        return repeats != null
                ? repeats.results()
                : victims.stream().map(victim -> victim.result).collect(toList());
    }

    public synchronized void decide(Victim victim, List<TestCase> polluters) {
        victims.remove(victim);
        report(victim.result.withFlake(new Flake(polluters, 0, 0)));
    }

    /** What was running when the last JVM was lost. */
    public synchronized List<TestCase> interrupted() {
        return interrupted;
    }

    /** Gives every test its verdict and writes the reports. Returns the tests that never started. */
    public synchronized List<TestCase> close(String whyCancelled) {
        retries.settle();
        victims().forEach(victim -> decide(victim, List.of()));
        if (repeats != null) {
            repeats.results().forEach(this::report);
        }
        List<TestCase> notStarted = anyLost ? plan.notStarted(interrupted) : List.of();
        // Cancelled tests go in no report file, where they would pass for tests that someone chose to skip.
        cancelled.forEach(test -> record.decided(cancellation(announce(test), "Its class could not go on")));
        notStarted.forEach(test -> record.decided(cancellation(announce(test), whyCancelled)));
        lostRows.among(anyLost ? record.results() : List.of())
                .forEach(method -> record.decided(
                        cancellation(announce(method), "Some of its rows may not have run after its JVM was lost")));
        announced.values().forEach(test -> report(cancellation(test, whyCancelled)));
        suites.write(suite -> false);
        return Stream.concat(cancelled.stream(), notStarted.stream()).collect(toList());
    }

    @Override
    public synchronized void jvmStarted(JvmIdentity jvm) {
        suites.jvmStarted(jvm);
        feed.jvmStarted();
        retries.jvmStarted();
    }

    @Override
    public synchronized @Nullable Batch nextBatch(boolean freshJvm) {
        Batch batch = pending != null ? pending : feed.next();
        listing = batch != null && batch.isListing();
        firstRun = batch;
        pending = null;
        if (batch != null) {
            progressAtStart = plan.progress();
            furtherRows = new FurtherRows(batch);
            clock.batchStarted();
            interrupted = List.of();
        } else if (repeats != null) {
            batch = repeats.nextRun();
        } else {
            again = retries.nextRetries(freshJvm);
            batch = again == null ? null : again.batch;
            writeSettledSuites();
        }
        return batch == null ? null : batch.withSplit(policy.split);
    }

    /** Under Surefire's rules, reruns come before the next class, which might otherwise help or spoil them. */
    @Override
    public synchronized @Nullable Batch nextReruns() {
        if (firstRun == null || !policy.rules.areSurefires()) {
            return null;
        }
        endRound(true);
        again = retries.nextRetries(false);
        writeSettledSuites();
        return again == null ? null : again.batch.withSplit(policy.split);
    }

    @Override
    public synchronized void surveyed(Survey survey) {
        feed.surveyed(survey);
    }

    @Override
    public synchronized void planned(List<TestCase> tests) {
        if (listing) {
            feed.listed(tests);
        } else if (firstRun != null && again == null) {
            plan.add(tests);
            tests.forEach(test -> owners.add(test.address.owner));
            if (repeats != null) {
                for (TestCase test : tests) {
                    repeats.planned(firstRun.partsOf(test));
                }
            }
        }
    }

    @Override
    public synchronized void suiteStarted(String suite, ReportName name) {
        suites.started(suite, name, firstRun != null && again == null);
    }

    @Override
    public synchronized void suiteFinished(String suite) {
        suites.finished(suite);
        writeSettledSuites();
    }

    @Override
    public synchronized void outputGrew(String suite) {
        suites.changed(suite);
    }

    @Override
    public synchronized void containerFinished(Address container) {
        if (firstRun != null && again == null) {
            plan.finished(container);
            furtherRows.finished(container);
            clock.finished(container);
        }
    }

    @Override
    public synchronized void testStarted(TestCase test) {
        if (firstRun != null && again == null && !ranInEarlierJvm(test)) {
            announced.computeIfAbsent(test.id, first -> record.started(test));
        }
    }

    @Override
    public synchronized void testFinished(TestCase test, Attempt attempt) {
        anyResult = true;
        if (again != null) {
            again.add(test, attempt);
            return;
        }
        if (ranInEarlierJvm(test) && !attempt.outcome.isRed()) {
            return;
        }
        if (firstRun != null && attempt.outcome.isFatal()) {
            cancelled.addAll(plan.leftIn(test.address));
            plan.blame(test.address);
            lostRows.blame(test);
        } else if (firstRun != null) {
            plan.finished(test.address);
            furtherRows.finished(test.address);
            clock.finished(test.address);
        }
        if (repeats != null) {
            repeats.add(test, attempt, this::announce);
        } else {
            retries.add(announce(test), attempt);
        }
    }

    @Override
    public synchronized void batchFinished() {
        if (firstRun != null) {
            pending = furtherRows.rest();
        }
        endBatch(true);
    }

    @Override
    public synchronized void jvmLost(List<TestCase> running) {
        interrupted = running;
        if (firstRun != null) {
            anyLost = true;
            pending = plan.progress() > progressAtStart ? plan.rest() : null;
            if (pending != null) {
                lostRows.resumedWithout(pending.done);
            }
        }
        if (repeats != null) {
            repeats.stop();
        }
        endBatch(false);
    }

    private void endBatch(boolean complete) {
        endRound(complete);
        firstRun = null;
        writeSettledSuites();
    }

    private void endRound(boolean complete) {
        if (again != null) {
            retries.finish(again, complete);
        }
        again = null;
    }

    /** True if an earlier JVM finished the test. A framework may run it again for a test that depends on it. */
    private boolean ranInEarlierJvm(TestCase test) {
        return firstRun != null && Selectors.isWithin(test.address.selector, firstRun.done);
    }

    private TestCase announce(TestCase test) {
        TestCase started = announced.remove(test.id);
        return started != null ? started : record.started(test);
    }

    private void report(TestResult result) {
        suites.add(record.decided(result));
    }

    private void writeSettledSuites() {
        suites.write(suite -> repeats != null
                || retries.holdsTestOf(suite)
                || victims.stream().anyMatch(victim -> victim.result.test.suite.equals(suite)));
    }

    private static TestResult cancellation(TestCase test, String why) {
        Attempt none = new Attempt(Outcome.CANCELLED, 0, ReportName.of(test.className, test.name), Problem.of(why));
        return new TestResult(test, List.of(none), System.currentTimeMillis());
    }

    private final class Verdicts implements Retries.Listener {
        @Override
        public void retrying(TestCase test, Attempt failure) {
            record.retrying(test, failure);
        }

        @Override
        public TestCase found(TestCase test) {
            return record.started(test);
        }

        @Override
        public void decided(TestResult result) {
            report(result);
        }

        @Override
        public void suspect(TestResult result, Supplier<List<TestCase>> ranBefore) {
            if (!result.status().isRed() || (policy.classifiesFailures && victims.size() < MAX_CLASSIFIED_FAILURES)) {
                victims.add(new Victim(result, ranBefore.get(), plan.culprits()));
            } else {
                report(result);
            }
        }
    }
}
