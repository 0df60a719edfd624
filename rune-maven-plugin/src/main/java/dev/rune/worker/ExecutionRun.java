package dev.rune.worker;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.control.Stop;
import dev.rune.jvm.Job;
import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.progress.Stragglers;
import dev.rune.report.StockReports;
import dev.rune.workload.ExecutionRecord;
import dev.rune.workload.RetryPolicy;
import dev.rune.workload.Victim;
import dev.rune.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls Surefire as often as one execution needs: for its tests, for what a lost JVM left, for retries and replays. */
final class ExecutionRun {
    private final ExecutionContext context;
    private final ExecutionRecord record;
    private final ExecutionSupervisor supervisor;
    private final Verdict verdict;
    private final RetryPolicy policy;
    private final List<Workload> workloads = new CopyOnWriteArrayList<>();
    private final List<TestCase> unclaimed = new ArrayList<>();
    private int launches;
    private boolean anyJvm;
    private @Nullable Exception noTestsRan;

    ExecutionRun(ExecutionContext context, ExecutionRecord record, Verdict verdict) {
        this.context = context;
        this.record = record;
        this.verdict = verdict;
        supervisor = new ExecutionSupervisor(context, record);
        policy = context.retryPolicy();
    }

    /** Throws what Surefire complains of before it starts any JVM. */
    void run() throws Exception {
        try {
            Batch selection = context.selection();
            if (selection.isAssigned() || !runSelection(selection)) {
                runAll();
            }
            for (Workload workload : workloads) {
                workload.victims().forEach(victim -> workload.decide(victim, findPolluters(victim)));
            }
        } finally {
            close();
        }
        // Surefire hears of no test, so Rune judges failIfNoTests.
        if (noTestsRan != null
                && record.counts().total() == 0
                && verdict.fatal().isEmpty()) {
            throw noTestsRan;
        }
    }

    /** True if Surefire has started a JVM, or tried to. */
    boolean anyJvm() {
        return anyJvm;
    }

    /** True if the tests ran once, as under stock Maven. */
    boolean wasPlain() {
        return launches == 1 && context.selection().isAssigned() && context.options.get(Options.REPEAT) == 1;
    }

    /** Returns false if the tests are no longer there, perhaps because they have been renamed. */
    private boolean runSelection(Batch selection) throws Exception {
        if (context.settings.reusesForks()) {
            newWorkload(selection);
        } else {
            selection
                    .wanted()
                    .forEach((owner, selectors) ->
                            newWorkload(new Batch(Map.of(owner, selectors), Set.of(), Set.of(), true)));
        }
        followUp();
        return workloads.stream().anyMatch(Workload::anyResult)
                || !record.faults().isEmpty()
                || supervisor.stopInForce() != null;
    }

    private void runAll() throws Exception {
        StockReports surefiresOwn = new StockReports(context.settings.reportsFolder(1));
        Launch whole = launch(Purpose.WHOLE_RUN, () -> newWorkload(Batch.ASSIGNED));
        if (!whole.jvms().anyConnected() && !surefiresOwn.readFresh().isEmpty()) {
            record.fault("The test JVMs never connected to Rune. Run with -Drune.skip to use Surefire alone.");
        }
        if ((whole.jvms().anyLost() || supervisor.stopInForce() != null) && context.settings.isSplit()) {
            requeueUnclaimed(whole.jvms().candidates());
        }
        followUp();
    }

    /** Surefire does not replace a lost JVM, so classes may be left in its queue. */
    private void requeueUnclaimed(List<String> candidates) {
        Set<String> claimed = workloads.stream()
                .flatMap(workload -> workload.owners().stream())
                .collect(toSet());
        List<Address> left = candidates.stream()
                .filter(name -> !claimed.contains(name) && !claimed.contains(name.replaceFirst("\\$.*", "")))
                .map(Address::ofClass)
                .collect(toList());
        if (supervisor.stopInForce() != null) {
            left.forEach(address -> unclaimed.add(TestCase.wholeClass(address.owner())));
        } else if (!left.isEmpty() && context.settings.reusesForks()) {
            newWorkload(Batch.of(left));
        }
    }

    private void followUp() throws Exception {
        for (Workload workload : workloads) {
            while (workload.hasMore() && supervisor.stop() == null) {
                if (!launch(Purpose.FOLLOW_UP, () -> workload).jvms().anyConnected()) {
                    return;
                }
            }
        }
    }

    private Launch launch(Purpose purpose, Supplier<Job> jobs) throws Exception {
        Launch launch = new Launch(context, purpose, supervisor, jobs);
        launch.run();
        launches++;
        boolean connected = launch.jvms().anyConnected();
        boolean triedJvm = connected || launch.wroteSummary() || Verdict.isAboutAJvm(launch.complaint());
        Exception failure = launch.failure();
        if (failure != null && !triedJvm && !anyJvm && supervisor.stopInForce() == null) {
            throw failure;
        }
        anyJvm |= triedJvm;
        boolean heardOfNoTests = launch.complaint().startsWith("No tests were executed");
        if (heardOfNoTests) {
            noTestsRan = failure;
        }
        verdict.launchEnded(heardOfNoTests ? "" : launch.complaint(), launch.jvms(), supervisor.stopInForce() != null);
        context.run.dispatcher.checkReporters();
        return launch;
    }

    private List<TestCase> findPolluters(Victim victim) {
        if (!victim.hasSuspects() || context.run.classifyMillisLeft.get() <= 0) {
            return List.of();
        }
        context.run.dispatcher.notice(victim.result().test().fullName()
                + " passed in a JVM of its own. Rune replays what ran before it (rune.retries.classifyFor).");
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
        Workload workload = new Workload(record, policy, batch);
        workloads.add(workload);
        return workload;
    }

    private void close() {
        Stop stop = supervisor.stopInForce();
        List<TestCase> running = new ArrayList<>();
        List<TestCase> notStarted = new ArrayList<>();
        for (Workload workload : workloads) {
            running.addAll(workload.interrupted());
            notStarted.addAll(workload.close(stop == null ? "No JVM could run it" : stop.reason()));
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
