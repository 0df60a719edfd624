package dev.rune.worker;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.console.Words;
import dev.rune.control.Stop;
import dev.rune.fixture.FixtureFailure;
import dev.rune.history.DurationHistory;
import dev.rune.history.FailureSearch;
import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.progress.Activities;
import dev.rune.progress.Stragglers;
import dev.rune.schedule.ClassTimes;
import dev.rune.selection.FilterFeed;
import dev.rune.selection.NameFilter;
import dev.rune.workload.ExecutionRecord;
import dev.rune.workload.Feed;
import dev.rune.workload.Victim;
import dev.rune.workload.Workload;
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
final class ExecutionRun {
    private final ExecutionContext context;
    private final ExecutionRecord record;
    private final ExecutionSupervisor supervisor;
    private final Verdict verdict;
    private final Launches launches;
    private final ClassTimes history;
    private final @Nullable SplitRun split;
    private final List<TestCase> unclaimed = new ArrayList<>();
    private List<TestCase> listed = List.of();

    /** Tests are unwanted if they run ahead of a failure that would have kept stock Maven from running them. */
    ExecutionRun(ExecutionContext context, ExecutionRecord record, Verdict verdict, BooleanSupplier unwanted) {
        this.context = context;
        this.record = record;
        this.verdict = verdict;
        supervisor = new ExecutionSupervisor(context, record, unwanted);
        launches = new Launches(context, record, supervisor, verdict);
        history = new DurationHistory(context.run.home, context.moduleKey)
                .read(context.run.selection.timings.of(context.moduleKey))
                .executions()
                .getOrDefault(context.executionKey, ClassTimes.NONE);
        split = context.splitsClasses
                ? new SplitRun(
                        context,
                        launches,
                        record,
                        history,
                        FileSizes.byTopLevelClass(
                                context.settings.configuration().file("testClassesDirectory")))
                : null;
    }

    /** Throws what Surefire complains of before it starts any JVM. */
    void run(Runnable onFirstJvmEnded) throws Exception {
        try {
            Batch selection = context.selection();
            OwnChoice own = context.own;
            if (!startFixtures()) {
                return;
            } else if (own != null) {
                runOwn(own.within(selection));
            } else if (context.settings.hasNothingToDo()) {
                context.run.dispatcher.notice("No tests to run.");
            } else if (context.choice.needsListing()) {
                runByName(selection);
            } else if (selection.isAssigned() || !runFailed(selection)) {
                runAll(onFirstJvmEnded);
            }
            for (Workload workload : launches.workloads()) {
                workload.victims().forEach(victim -> workload.decide(victim, findPolluters(victim)));
            }
        } finally {
            close();
        }
        // Surefire hears of no test, so Rune judges failIfNoTests.
        Exception noTestsRan = launches.noTestsRan();
        if (noTestsRan != null
                && context.choice.leftOut.isEmpty()
                && record.results().stream()
                        .noneMatch(result -> result.first().reportName().isListed())
                && record.counts().cancelled() == 0
                && verdict.fatal().isEmpty()) {
            throw noTestsRan;
        }
    }

    /** True if Surefire has started a JVM, or tried to. */
    boolean anyJvm() {
        return launches.anyJvm();
    }

    /** The classes and owners of the tests that were run, discovered or listed. */
    Set<String> seenClasses() {
        Set<String> seen = new HashSet<>();
        launches.workloads().forEach(workload -> seen.addAll(workload.owners()));
        Stream.concat(listed.stream(), record.results().stream().map(TestResult::test))
                .forEach(test -> seen.addAll(List.of(
                        test.className(), test.codeClass(), test.address().owner())));
        return seen;
    }

    /** Null unless Rune deals out the classes. */
    @Nullable
    SplitRun split() {
        return split;
    }

    /** A class that failed may have ended early, so it keeps the time that it had. */
    ClassTimes classTimes() {
        Map<String, Long> measured = new HashMap<>();
        launches.candidates().forEach(name -> measured.put(TestCase.topLevel(name), 0L));
        launches.workloads()
                .forEach(workload ->
                        workload.classTimes().forEach((name, millis) -> measured.merge(name, millis, Long::sum)));
        record.results().stream()
                .filter(result -> result.status().isRed())
                .map(result -> TestCase.topLevel(result.test().address().owner()))
                .filter(history.byClass()::containsKey)
                .forEach(name -> measured.put(name, history.byClass().get(name)));
        return split == null ? new ClassTimes(measured, history.startUp(), history.warmUp()) : split.learn(measured);
    }

    /** Returns false, having failed the classes that need them, if they are not there. */
    private boolean startFixtures() throws IOException, InterruptedException {
        OwnChoice own = context.own;
        try {
            if (own != null || context.choice.mayHaveTests()) {
                context.extras.startFixtures(supervisor::stop);
            }
            return true;
        } catch (FixtureFailure failure) {
            Stop stop = supervisor.stopInForce();
            if (stop == null || stop.outcome() == Outcome.TIMED_OUT) {
                record.fault(String.valueOf(failure.getMessage()));
                (own == null
                                ? context.choice.classesWithTests().stream()
                                : own.within(context.selection()).stream()
                                        .map(TestCase::className)
                                        .distinct())
                        .forEach(name -> record.failClass(name, failure.problem()));
            }
            return false;
        }
    }

    private void runOwn(List<TestCase> tests) throws Exception {
        if (context.run.selection.isListing()) {
            context.run.selection.matches.matched();
            context.run.dispatcher.printed(
                    tests.stream().map(NameFilter::nameOf).collect(toList()));
        } else {
            runSelection(Batch.of(tests.stream().map(TestCase::address).collect(toList())));
        }
    }

    /** A JVM lists the tests, and runs those that the filter selects, unless each class needs a JVM of its own. */
    private void runByName(Batch bounds) throws Exception {
        RunSelection wanted = context.run.selection;
        boolean sameJvm = !wanted.isListing() && context.settings.reusesForks();
        FilterFeed feed = new FilterFeed(wanted.filter, bounds, sameJvm, context.choice.declared);
        Workload workload = launches.newWorkload(feed);
        launches.launch(sameJvm ? Purpose.FOLLOW_UP : Purpose.REPLAY, () -> workload);
        listed = feed.all();
        wanted.matches.triedOn(listed.stream().map(NameFilter::nameOf).collect(toList()));
        Batch chosen = feed.choice();
        if (chosen != null && wanted.isListing()) {
            wanted.matches.matched();
            context.run.dispatcher.printed(feed.chosenNames());
        } else if (chosen != null && sameJvm) {
            followUp();
        } else if (chosen != null) {
            runSelection(chosen);
        }
        if (chosen != null && !wanted.isListing()) {
            runMissedRows(chosen::wants, feed::choiceWithin);
        }
    }

    /** Runs what failed last time, and more where that has moved. Returns false if none of it is there, as after a rename. */
    private boolean runFailed(Batch selection) throws Exception {
        runSelection(selection);
        runMissedRows(row -> true, methods -> methods);
        if (!record.faults().isEmpty() || launches.isStopped()) {
            return true;
        }
        if (launches.workloads().stream().noneMatch(Workload::anyResult)) {
            return false;
        }
        FailureSearch search = searchFor(test -> true);
        List<Address> everywhere = new ArrayList<>(search.lost());
        if (!everywhere.isEmpty()) {
            context.run.dispatcher.notice(context.execution.label()
                    + " no longer has all the tests that failed, so its others run too (rune.failed).");
            everywhere.replaceAll(lost -> Address.ofClass(lost.owner()));
            launches.candidates().forEach(name -> everywhere.add(Address.ofClass(name)));
            runSelection(search.restOf(Batch.of(everywhere)));
        }
        return true;
    }

    /** Runs the other rows of each method in which a row that failed last time is no longer sure to be in its place. */
    private void runMissedRows(Predicate<Address> asked, Function<Batch, @Nullable Batch> narrowing) throws Exception {
        FailureSearch search = searchFor(asked);
        List<Address> methods = search.methodsOfMissedRows();
        Batch batch = methods.isEmpty() || launches.isStopped() ? null : narrowing.apply(Batch.of(methods));
        if (batch != null && record.faults().isEmpty()) {
            runSelection(search.restOf(batch));
        }
    }

    private FailureSearch searchFor(Predicate<Address> asked) {
        List<Address> remembered = context.run.onlyFailed
                ? context.run.failedTests.remembered(context.moduleKey, context.executionKey)
                : List.of();
        return new FailureSearch(remembered.stream().filter(asked).collect(toList()), launches.results());
    }

    private void runSelection(Batch selection) throws Exception {
        if (context.settings.reusesForks()) {
            newWorkload(selection);
        } else {
            selection
                    .wanted()
                    .forEach((owner, selectors) -> newWorkload(
                            new Batch(Map.of(owner, selectors), selection.done(), selection.culprits(), true)));
        }
        followUp();
    }

    private void runAll(Runnable onFirstJvmEnded) throws Exception {
        if (split != null && split.run(onFirstJvmEnded)) {
            return;
        }
        JvmGroup jvms = launches.launch(Purpose.WHOLE_RUN, () -> newWorkload(Batch.ASSIGNED));
        if ((jvms.anyLost() || supervisor.stopInForce() != null) && context.settings.isSplit()) {
            requeueUnclaimed(jvms.candidates());
        }
        followUp();
    }

    /** Surefire does not replace a lost JVM, so classes may be left in its queue. */
    private void requeueUnclaimed(List<String> candidates) {
        Set<String> claimed = launches.workloads().stream()
                .flatMap(workload -> workload.owners().stream())
                .collect(toSet());
        List<Address> left = candidates.stream()
                .filter(name -> !claimed.contains(name) && !claimed.contains(TestCase.topLevel(name)))
                .map(Address::ofClass)
                .collect(toList());
        if (supervisor.stopInForce() != null) {
            left.forEach(address -> unclaimed.add(TestCase.wholeClass(address.owner())));
        } else if (!left.isEmpty() && context.settings.reusesForks()) {
            newWorkload(Batch.of(left));
        }
    }

    private void followUp() throws Exception {
        for (Workload workload : launches.workloads()) {
            if (!launches.finish(workload)) {
                return;
            }
        }
    }

    private List<TestCase> findPolluters(Victim victim) {
        if (!victim.hasSuspects() || context.run.classifyMillisLeft.get() <= 0) {
            return List.of();
        }
        context.run.dispatcher.notice(victim.result().test().fullName()
                + (victim.result().status().isRed() ? " failed after other classes" : " passed in a JVM of its own")
                + ". Rune replays what ran before it (rune.retries.classifyFor).");
        return victim.findPolluters(this::replay);
    }

    /** Whatever goes wrong in a replay only leaves its question open. */
    private void replay(Job job) {
        AtomicLong millisLeft = context.run.classifyMillisLeft;
        long started = Activities.now();
        long deadline = started + millisLeft.get();
        Stop timeIsUp = new Stop(Outcome.CANCELLED, "The time for replays is used up");
        try {
            new Launch(
                            context,
                            Purpose.REPLAY,
                            () -> Activities.now() >= deadline ? timeIsUp : supervisor.stopDue(),
                            () -> job)
                    .run();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            supervisor.warn("A replay to find a polluter failed: " + e);
        } finally {
            millisLeft.addAndGet(started - Activities.now());
        }
    }

    private Workload newWorkload(Batch batch) {
        return launches.newWorkload(Feed.of(batch));
    }

    private void close() {
        Stop stop = supervisor.stopInForce();
        List<TestCase> running = new ArrayList<>();
        List<TestCase> notStarted = new ArrayList<>();
        for (Workload workload : launches.workloads()) {
            running.addAll(workload.interrupted());
            notStarted.addAll(workload.close(stop == null ? "No JVM could run it" : stop.reason()));
        }
        List<String> undealt = split == null ? List.of() : split.drain();
        undealt.forEach(name -> unclaimed.add(TestCase.wholeClass(name)));
        if (stop == null && !undealt.isEmpty()) {
            record.fault("No JVM could run " + Words.firstFew(undealt) + ".");
        }
        supervisor.reportLeaks();
        if (stop != null) {
            verdict.stopped(stop);
            if (stop.outcome() != Outcome.CANCELLED) {
                Counts counts = record.counts();
                int finished = Math.max(0, counts.total() - counts.cancelled() - running.size());
                notStarted.addAll(unclaimed);
                context.run.dispatcher.stopped(
                        context.execution, stop.reason(), Stragglers.lines(finished, running, notStarted));
            }
        }
    }
}
