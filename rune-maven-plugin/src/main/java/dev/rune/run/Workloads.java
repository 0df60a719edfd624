package dev.rune.run;

import static java.util.stream.Collectors.toList;

import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.kinds.PlannedTests;
import dev.rune.model.TestResult;
import dev.rune.report.files.FailsafeSummary;
import dev.rune.report.files.StockReports;
import dev.rune.run.pool.Lease;
import dev.rune.run.pool.Purpose;
import dev.rune.run.workload.ExecutionRecord;
import dev.rune.run.workload.Feed;
import dev.rune.run.workload.RetryPolicy;
import dev.rune.run.workload.Workload;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Leases the JVMs of one execution, from any number of threads, and keeps the workloads that they serve. */
final class Workloads {
    final List<Workload> all = new CopyOnWriteArrayList<>();
    final LostJvms lost;

    /** The classes that match the includes, once a JVM has told. */
    volatile List<String> candidates = List.of();

    /** True if Surefire has started a JVM, or tried to. */
    volatile boolean anyJvm;

    /** What Surefire threw for {@code failIfNoTests}, having heard of no test. */
    volatile @Nullable Exception noTestsRan;

    private final TestRunner runner;
    private final PlannedTests tests;
    private final ExecutionRecord record;
    private final ExecutionSupervisor supervisor;
    private final RetryPolicy policy;

    Workloads(TestRunner runner, PlannedTests tests, ExecutionRecord record, ExecutionSupervisor supervisor) {
        this.runner = runner;
        this.tests = tests;
        this.record = record;
        this.supervisor = supervisor;
        lost = new LostJvms(record);
        policy = runner.retrying.policyOf(tests.spec, tests.settings);
    }

    /** The results so far, also of tests whose report still waits for repeats or for the search for a polluter. */
    List<TestResult> results() {
        return Stream.concat(
                        record.results().stream(), all.stream().flatMap(workload -> workload.unreported().stream()))
                .collect(toList());
    }

    boolean isStopped() {
        return supervisor.stop() != null;
    }

    Workload add(Feed feed) {
        Workload workload = new Workload(record, policy, feed);
        all.add(workload);
        return workload;
    }

    /** Starts JVMs for as long as the workload has more. Returns false if one would not start. */
    boolean finish(Workload workload) throws Exception {
        while (workload.hasMore() && !isStopped()) {
            if (!lease(Purpose.FOLLOW_UP, 1, () -> workload).anyConnected()) {
                return false;
            }
        }
        return true;
    }

    /** Leases JVMs for the jobs and records their losses. Throws if Surefire complains before it starts any JVM. */
    JvmGroup lease(Purpose purpose, int forks, Supplier<Job> jobs) throws Exception {
        StockReports surefiresOwn = purpose.isUsersOwn() ? new StockReports(tests.settings.reportsFolder(1)) : null;
        Lease lease = runner.pool.lease(tests, purpose, forks, supervisor, jobs);
        JvmGroup jvms = lease.jvms;
        boolean triedJvm =
                jvms.anyConnected() || lease.summary().isPresent() || LostJvms.isAboutAJvm(lease.complaint());
        Exception failure = lease.failure();
        if (failure != null && !triedJvm && !anyJvm && supervisor.stopInForce() == null) {
            throw failure;
        }
        if (triedJvm) {
            anyJvm = true;
        }
        boolean heardOfNoTests = lease.complaint().startsWith("No tests were executed");
        if (heardOfNoTests) {
            noTestsRan = failure;
        }
        lost.leaseEnded(heardOfNoTests ? "" : lease.complaint(), jvms, supervisor.stopInForce() != null);
        runner.round.dispatcher.checkReporters();
        if (jvms.anyConnected()) {
            candidates = jvms.candidates();
        } else if (lease.summary().filter(FailsafeSummary::anyCompleted).isPresent()
                || (surefiresOwn != null && !surefiresOwn.readFresh().isEmpty())) {
            // Surefire hears of tests only if its own provider ran them.
            record.fault("The test JVMs never connected to Rune. Run with -Drune.skip to use Surefire alone.");
        }
        return jvms;
    }
}
