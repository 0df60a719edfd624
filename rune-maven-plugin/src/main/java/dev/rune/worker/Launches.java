package dev.rune.worker;

import static java.util.stream.Collectors.toList;

import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.model.TestResult;
import dev.rune.report.StockReports;
import dev.rune.workload.ExecutionRecord;
import dev.rune.workload.Feed;
import dev.rune.workload.RetryPolicy;
import dev.rune.workload.Workload;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls Surefire for one execution, from any number of threads, and keeps the workloads that the calls serve. */
final class Launches {
    private final ExecutionContext context;
    private final ExecutionRecord record;
    private final ExecutionSupervisor supervisor;
    private final Verdict verdict;
    private final RetryPolicy policy;
    private final List<Workload> workloads = new CopyOnWriteArrayList<>();
    private volatile List<String> candidates = List.of();
    private volatile boolean anyJvm;
    private volatile @Nullable Exception noTestsRan;

    Launches(ExecutionContext context, ExecutionRecord record, ExecutionSupervisor supervisor, Verdict verdict) {
        this.context = context;
        this.record = record;
        this.supervisor = supervisor;
        this.verdict = verdict;
        policy = RetryChoice.of(context);
    }

    List<Workload> workloads() {
        return workloads;
    }

    /** The results so far, also of tests whose report still waits for repeats or for the search for a polluter. */
    List<TestResult> results() {
        return Stream.concat(
                        record.results().stream(),
                        workloads.stream().flatMap(workload -> workload.unreported().stream()))
                .collect(toList());
    }

    /** The classes that match the includes, once a JVM has told. */
    List<String> candidates() {
        return candidates;
    }

    /** True if Surefire has started a JVM, or tried to. */
    boolean anyJvm() {
        return anyJvm;
    }

    /** What Surefire threw for {@code failIfNoTests}, having heard of no test. */
    @Nullable
    Exception noTestsRan() {
        return noTestsRan;
    }

    boolean isStopped() {
        return supervisor.stop() != null;
    }

    Workload newWorkload(Feed feed) {
        Workload workload = new Workload(record, policy, feed);
        workloads.add(workload);
        return workload;
    }

    /** Starts JVMs for as long as the workload has more. Returns false if one would not start. */
    boolean finish(Workload workload) throws Exception {
        while (workload.hasMore() && !isStopped()) {
            if (!launch(Purpose.FOLLOW_UP, () -> workload).anyConnected()) {
                return false;
            }
        }
        return true;
    }

    /** Throws what Surefire complains of before it starts any JVM. */
    JvmGroup launch(Purpose purpose, Supplier<Job> jobs) throws Exception {
        StockReports surefiresOwn = purpose.isUsersOwn() ? new StockReports(context.settings.reportsFolder(1)) : null;
        Launch launch = new Launch(context, purpose, supervisor, jobs);
        launch.run();
        JvmGroup jvms = launch.jvms();
        boolean triedJvm = jvms.anyConnected() || launch.wroteSummary() || Verdict.isAboutAJvm(launch.complaint());
        Exception failure = launch.failure();
        if (failure != null && !triedJvm && !anyJvm && supervisor.stopInForce() == null) {
            throw failure;
        }
        if (triedJvm) {
            anyJvm = true;
        }
        boolean heardOfNoTests = launch.complaint().startsWith("No tests were executed");
        if (heardOfNoTests) {
            noTestsRan = failure;
        }
        verdict.launchEnded(heardOfNoTests ? "" : launch.complaint(), jvms, supervisor.stopInForce() != null);
        context.run.dispatcher.checkReporters();
        if (jvms.anyConnected()) {
            candidates = jvms.candidates();
        } else if (launch.failsafeHeardOfTests()
                || (surefiresOwn != null && !surefiresOwn.readFresh().isEmpty())) {
            record.fault("The test JVMs never connected to Rune. Run with -Drune.skip to use Surefire alone.");
        }
        return jvms;
    }
}
