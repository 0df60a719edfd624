package dev.rune.run;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.addons.AddonFailure;
import dev.rune.history.FailureSearch;
import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.jvm.control.Stop;
import dev.rune.kinds.PlannedTests;
import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import dev.rune.option.NameList;
import dev.rune.option.Options;
import dev.rune.plan.NameFilter;
import dev.rune.plan.TestPlan;
import dev.rune.progress.Activities;
import dev.rune.progress.Stragglers;
import dev.rune.report.console.Words;
import dev.rune.run.pool.Purpose;
import dev.rune.run.workload.ExecutionRecord;
import dev.rune.run.workload.Feed;
import dev.rune.run.workload.Victim;
import dev.rune.run.workload.Workload;
import dev.rune.schedule.ClassTimes;
import dev.rune.schedule.Demand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls Surefire as often as one execution needs: for its tests, for what a lost JVM left, for retries and replays. */
final class TestRun {
    private final TestRunner runner;
    private final PlannedTests tests;
    private final ExecutionRecord record;
    private final ExecutionSupervisor supervisor;
    private final int forks;
    final Workloads workloads;
    private final ClassTimes history;
    /** The run in lanes, or null unless Rune deals out the classes. */
    final @Nullable SplitRun split;

    private final List<TestCase> unclaimed = new ArrayList<>();
    private List<TestCase> listed = List.of();
    private @Nullable Stop stoppedBy;

    /** {@code unwanted} turns true if the tests run ahead of a failure after which stock Maven would not have run them. */
    TestRun(TestRunner runner, PlannedTests tests, Demand demand, ExecutionRecord record, BooleanSupplier unwanted) {
        this.runner = runner;
        this.tests = tests;
        this.record = record;
        forks = demand.atStart;
        supervisor = new ExecutionSupervisor(runner.round, tests, record, unwanted);
        workloads = new Workloads(runner, tests, record, supervisor);
        history = runner.round
                .history
                .durations(tests.spec.module.key)
                .executions
                .getOrDefault(tests.spec.key, ClassTimes.NONE);
        split = demand.isElastic ? new SplitRun(runner, tests, workloads, record, history) : null;
    }

    /** Runs or lists the tests. Throws if Surefire complains before it starts any JVM. */
    void run(Runnable onFirstJvmEnded) throws Exception {
        TestPlan plan = tests.plan;
        try {
            if (!startAttachments()) {
                return;
            } else if (tests.own != null && plan.action == TestPlan.Action.LIST) {
                list(plan.tests.stream().map(NameFilter::nameOf).collect(toList()));
            } else if (tests.own != null) {
                runSelection(
                        Batch.of(plan.tests.stream().map(test -> test.address).collect(toList())));
            } else if (tests.settings.hasNothingToDo()) {
                runner.round.dispatcher.notice("No tests to run.");
            } else if (plan.search.needsListing) {
                runByName(plan);
            } else if (plan.bounds.isAssigned() || !runFailed(plan.bounds)) {
                runAll(onFirstJvmEnded);
            }
            for (Workload workload : workloads.all) {
                workload.victims().forEach(victim -> workload.decide(victim, findPolluters(victim)));
            }
        } finally {
            close();
        }
        // Surefire hears of no test, so Rune judges failIfNoTests.
        Exception noTestsRan = workloads.noTestsRan;
        if (noTestsRan != null
                && plan.leftOut.isEmpty()
                && record.results().stream()
                        .noneMatch(result -> result.first().reportName.isListed())
                && verdict().fatal.isEmpty()) {
            throw noTestsRan;
        }
    }

    /** Returns the verdict. Call when the tests have ended, or have come from the cache. */
    Verdict verdict() {
        return new Verdict(
                record.counts(),
                workloads.lost.losses(),
                record.faults(),
                stoppedBy,
                tests.spec.options.get(Options.FAIL_ON_FLAKY),
                tests.settings.configuration.number("failOnFlakeCount"));
    }

    /** The classes and owners of the tests that were run, discovered or listed. */
    Set<String> seenClasses() {
        Set<String> seen = new HashSet<>();
        workloads.all.forEach(workload -> seen.addAll(workload.owners()));
        Stream.concat(listed.stream(), record.results().stream().map(result -> result.test))
                .forEach(test -> seen.addAll(List.of(test.className, test.codeClass, test.address.owner)));
        return seen;
    }

    /** Returns the classes' times. A class that failed may have ended early, so it keeps its time from history. */
    ClassTimes classTimes() {
        Map<String, Long> measured = new HashMap<>();
        workloads.candidates.forEach(name -> measured.put(TestCase.topLevel(name), 0L));
        workloads.all.forEach(
                workload -> workload.classTimes().forEach((name, millis) -> measured.merge(name, millis, Long::sum)));
        record.results().stream()
                .filter(result -> result.status().isRed())
                .map(result -> TestCase.topLevel(result.test.address.owner))
                .filter(history.byClass::containsKey)
                .forEach(name -> measured.put(name, history.byClass.get(name)));
        return split == null ? new ClassTimes(measured, history.startUp, history.warmUp) : split.learn(measured);
    }

    /** Returns false, having failed the classes that need it, if something did not start. */
    private boolean startAttachments() throws IOException, InterruptedException {
        try {
            if (tests.needingStart.isPresent()) {
                tests.attachments.start(supervisor::stop);
            }
            return true;
        } catch (AddonFailure failure) {
            Stop stop = supervisor.stopInForce();
            if (stop == null || stop.outcome == Outcome.TIMED_OUT) {
                record.fault(String.valueOf(failure.getMessage()));
                tests.needingStart.orElseThrow().forEach(name -> record.failClass(name, failure.problem));
            }
            return false;
        }
    }

    private void list(List<String> names) {
        runner.matches.listed(names);
        runner.round.dispatcher.printed(names.stream().map(NameList::escaped).collect(toList()));
    }

    /** A JVM lists the tests, and runs those that the filter selects, unless each class needs a JVM of its own. */
    private void runByName(TestPlan plan) throws Exception {
        boolean listing = plan.action == TestPlan.Action.LIST;
        boolean sameJvm = !listing && tests.settings.reusesForks();
        FilterFeed feed = new FilterFeed(plan.search.filter, plan.bounds, sameJvm, plan.search.declared);
        Workload workload = workloads.add(feed);
        workloads.lease(sameJvm ? Purpose.FOLLOW_UP : Purpose.REPLAY, 1, () -> workload);
        listed = feed.all();
        runner.matches.triedOn(listed.stream().map(NameFilter::nameOf).collect(toList()));
        Batch chosen = feed.choiceWithin(plan.bounds);
        if (chosen != null && listing) {
            list(feed.chosenNames());
            runner.matches.listed(chosen.wanted.keySet());
        } else if (chosen != null) {
            if (sameJvm) {
                followUp();
            } else {
                runSelection(chosen);
            }
            if (runner.round.spec.options.get(Options.FAILED)) {
                runMissedRows(chosen::wants, feed::choiceWithin);
            } else {
                followMovedRows(feed);
            }
        }
    }

    /** Keeps a rerun command from passing on another row that has taken the place of the one that failed. */
    private void followMovedRows(FilterFeed feed) throws Exception {
        Set<String> ran = record.results().stream()
                .map(result -> result.test.address.selector)
                .collect(toSet());
        Predicate<Address> asked = row -> ran.contains(row.selector);
        if (record.counts().failed() == 0
                && !searchFor(asked).methodsOfMissedRows().isEmpty()) {
            runner.round.dispatcher.notice(
                    "The row that failed last time may have moved, so its method's other rows run too.");
            runMissedRows(asked, feed::allRowsWithin);
        }
    }

    /** Runs the tests that failed last time, and looks for those that moved. Returns false if it finds none at all. */
    private boolean runFailed(Batch selection) throws Exception {
        runSelection(selection);
        runMissedRows(row -> true, methods -> methods);
        if (!record.faults().isEmpty() || workloads.isStopped()) {
            return true;
        }
        if (workloads.all.stream().noneMatch(Workload::anyResult)) {
            return false;
        }
        FailureSearch search = searchFor(test -> true);
        List<Address> everywhere = new ArrayList<>(search.lost());
        if (!everywhere.isEmpty()) {
            runner.round.dispatcher.notice(tests.spec.execution.label
                    + " no longer has all the tests that failed, so its others run too (rune.failed).");
            everywhere.replaceAll(lost -> Address.ofClass(lost.owner));
            workloads.candidates.forEach(name -> everywhere.add(Address.ofClass(name)));
            runSelection(search.restOf(Batch.of(everywhere)));
        }
        return true;
    }

    /** Runs the other rows of each method in which a row that failed last time may have moved. */
    private void runMissedRows(Predicate<Address> asked, Function<Batch, @Nullable Batch> narrowing) throws Exception {
        FailureSearch search = searchFor(asked);
        List<Address> methods = search.methodsOfMissedRows();
        Batch batch = methods.isEmpty() || workloads.isStopped() ? null : narrowing.apply(Batch.of(methods));
        if (batch != null && record.faults().isEmpty()) {
            runSelection(search.restOf(batch));
        }
    }

    private FailureSearch searchFor(Predicate<Address> asked) {
        return new FailureSearch(tests.plan.failedBefore.stream().filter(asked).collect(toList()), workloads.results());
    }

    private void runSelection(Batch selection) throws Exception {
        if (tests.settings.reusesForks()) {
            workloads.add(Feed.of(selection));
        } else {
            selection.wanted.forEach((owner, selectors) -> workloads.add(
                    Feed.of(new Batch(Map.of(owner, selectors), selection.done, selection.culprits, true))));
        }
        followUp();
    }

    private void runAll(Runnable onFirstJvmEnded) throws Exception {
        if (split != null && split.run(onFirstJvmEnded)) {
            return;
        }
        JvmGroup jvms = workloads.lease(Purpose.WHOLE_RUN, forks, () -> workloads.add(Feed.of(Batch.ASSIGNED)));
        if ((jvms.anyLost() || supervisor.stopInForce() != null) && tests.settings.isSplit()) {
            requeueUnclaimed(jvms.candidates());
        }
        followUp();
    }

    /** Takes over the classes that no JVM began. Surefire does not replace a lost JVM, so some may be left in its queue. */
    private void requeueUnclaimed(List<String> candidates) {
        Set<String> claimed = workloads.all.stream()
                .flatMap(workload -> workload.owners().stream())
                .collect(toSet());
        List<Address> left = candidates.stream()
                .filter(name -> !claimed.contains(name) && !claimed.contains(TestCase.topLevel(name)))
                .map(Address::ofClass)
                .collect(toList());
        if (supervisor.stopInForce() != null) {
            left.forEach(address -> unclaimed.add(TestCase.wholeClass(address.owner)));
        } else if (!left.isEmpty() && tests.settings.reusesForks()) {
            workloads.add(Feed.of(Batch.of(left)));
        }
    }

    private void followUp() throws Exception {
        for (Workload workload : workloads.all) {
            if (!workloads.finish(workload)) {
                return;
            }
        }
    }

    private List<TestCase> findPolluters(Victim victim) {
        if (!victim.hasSuspects() || runner.retrying.replayMillisLeft.get() <= 0) {
            return List.of();
        }
        runner.round.dispatcher.notice(victim.result.test.fullName()
                + (victim.result.status().isRed() ? " failed after other classes" : " passed in a JVM of its own")
                + ". Rune replays what ran before it (rune.retries.classifyFor).");
        return victim.findPolluters(this::replay);
    }

    /** Runs a replay in a new JVM. If that goes wrong, the build does not fail and the polluter stays unknown. */
    private void replay(Job job) {
        AtomicLong millisLeft = runner.retrying.replayMillisLeft;
        long started = Activities.now();
        long deadline = started + millisLeft.get();
        Stop timeIsUp = new Stop(Outcome.CANCELLED, "The time for replays is used up");
        try {
            runner.pool.lease(
                    tests,
                    Purpose.REPLAY,
                    1,
                    () -> Activities.now() >= deadline ? timeIsUp : supervisor.stopDue(),
                    () -> job);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            supervisor.warn("A replay to find a polluter failed: " + e);
        } finally {
            millisLeft.addAndGet(started - Activities.now());
        }
    }

    private void close() {
        Stop stop = supervisor.stopInForce();
        List<TestCase> running = new ArrayList<>();
        List<TestCase> notStarted = new ArrayList<>();
        for (Workload workload : workloads.all) {
            running.addAll(workload.interrupted());
            notStarted.addAll(workload.close(stop == null ? "No JVM could run it" : stop.reason));
        }
        List<String> undealt = split == null ? List.of() : split.drain();
        undealt.forEach(name -> unclaimed.add(TestCase.wholeClass(name)));
        if (stop == null && !undealt.isEmpty()) {
            record.fault("No JVM could run " + Words.firstFew(undealt) + ".");
        }
        supervisor.reportLeaks();
        if (stop != null) {
            stoppedBy = stop;
            if (stop.outcome != Outcome.CANCELLED) {
                Counts counts = record.counts();
                int finished = Math.max(0, counts.total() - counts.cancelled() - running.size());
                notStarted.addAll(unclaimed);
                runner.round.dispatcher.stopped(
                        tests.spec.execution, stop.reason, Stragglers.lines(finished, running, notStarted));
            }
        }
    }
}
