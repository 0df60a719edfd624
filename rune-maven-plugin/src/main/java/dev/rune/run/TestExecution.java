package dev.rune.run;

import static java.util.Objects.requireNonNull;

import dev.rune.addons.Attachment;
import dev.rune.history.FlakeHistory;
import dev.rune.inputs.Lookup;
import dev.rune.inputs.Recording;
import dev.rune.inputs.TestWork;
import dev.rune.jvm.control.Cancelled;
import dev.rune.jvm.control.RunControl;
import dev.rune.jvm.process.Memory;
import dev.rune.kinds.OwnTests;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.GoalNames;
import dev.rune.maven.surefire.FailsafeHandover;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.model.Counts;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.option.Options;
import dev.rune.plan.TestPlan;
import dev.rune.progress.Activities;
import dev.rune.report.BuildProblem;
import dev.rune.report.Completion;
import dev.rune.run.workload.ExecutionRecord;
import dev.rune.schedule.Backlog;
import dev.rune.schedule.ClassTimes;
import dev.rune.schedule.Demand;
import dev.rune.schedule.Estimate;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import dev.rune.spec.TestSpec.Trait;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/**
 * Runs one execution's tests and gives Maven its verdict. Surefire's own mojo starts the JVMs, so its whole
 * configuration applies, while their results come to Rune.
 */
public final class TestExecution {
    public final Demand demand;

    /** The session's current project is the copy of the module that the tests run in. */
    public final MavenSession session;

    private final TestRunner runner;
    private final Round round;
    private final SurefireSettings settings;
    private final TestSpec spec;
    private final FlakeHistory flakes;
    private volatile @Nullable SplitRun split;
    private @Nullable Exception postponedFailure;

    TestExecution(TestRunner runner, SurefireSettings settings) {
        this.runner = runner;
        this.settings = settings;
        round = runner.round;
        session = settings.session;
        spec = runner.reader.spec(settings);
        flakes = new FlakeHistory(round.history.home, spec.module.key, spec.key);
        round.xmlStyles.put(spec.execution, settings.reports().suiteXml());
        for (String type : settings.reports().ownConsoleReporters()) {
            round.noticeOnce("Rune's console takes the place of " + type + ", which hears of no test.");
        }
        boolean deals = runner.planner.dealsClasses(spec);
        Optional<String> obstacle = deals ? settings.obstacleToBatches() : Optional.empty();
        obstacle.ifPresent(why -> SplitRun.keptTogether(round, spec, why));
        int forks = spec.is(Trait.DEBUGGED) ? 1 : runner.budget.allowedForks(settings.forkCount());
        demand = new Demand(forks, deals && obstacle.isEmpty(), Memory.ofJvm(settings.jvmOptions()));
    }

    /** Returns the classes that wait, or null unless the running tests want another JVM. */
    public @Nullable Backlog backlog() {
        SplitRun running = split;
        return running == null ? null : running.backlog();
    }

    /** Returns the work of one more JVM, which the caller must run for the tests to end. Call after a {@link #backlog}. */
    public Runnable addJvm() {
        return requireNonNull(split).addLane();
    }

    /**
     * Runs the tests, between the events that Maven fires for their goal.
     *
     * @param unwanted asked while the tests run, which are stopped once it is true
     * @param onFirstJvmEnded told if the tests' own slot is free while added JVMs go on
     */
    public void run(ModuleTimes times, BooleanSupplier unwanted, Runnable onFirstJvmEnded)
            throws LifecycleExecutionException {
        RunControl.Duty duty = round.control.beginDuty();
        try (duty) {
            // The deadline starts only after Maven's line for the goal, which may have waited for the console.
            round.lifecycle.announce(session, settings.goal, () -> planAndRun(times, unwanted, onFirstJvmEnded));
        }
    }

    /** Returns an action that takes the results back if the tests must run again. It keeps no result in memory. */
    public Runnable withdrawal() {
        TestRunner owner = runner;
        TestSpec withdrawn = spec;
        return () -> {
            owner.round.dispatcher.withdraw(withdrawn.execution);
            owner.cache.forget(withdrawn.module.key);
        };
    }

    /** Returns a cancellation or a failure of Failsafe's, which waits until {@code post-integration-test} has cleaned up. */
    public @Nullable Exception postponedFailure() {
        return postponedFailure;
    }

    private void planAndRun(ModuleTimes times, BooleanSupplier unwanted, Runnable onFirstJvmEnded) throws Exception {
        long started = Activities.now();
        PlannedTests tests = plan(started);
        OwnTests own = tests.own;
        ExecutionRecord record = new ExecutionRecord(
                spec.execution,
                round.dispatcher,
                settings.reports().files(name -> own != null && own.isSharedWithSurefire(name)),
                this::judge);
        TestRun run = new TestRun(runner, tests, demand, record, unwanted);
        split = run.split;
        TestPlan plan = tests.plan;
        Lookup lookup = null;
        Verdict verdict = null;
        try {
            try {
                if (plan.mayReuse) {
                    TestWork work = new TestWork(runner.cache, tests, record::suites);
                    lookup = work.lookUp();
                    plan = plan.given(lookup.isHit, lookup.reason);
                    work.restored.forEach(record::addCached);
                }
                round.explain(spec.options, spec.execution.label, plan.reason);
                if (plan.action == TestPlan.Action.RUN) {
                    Recording.attachForAffected(runner.cache, tests);
                }
                if (plan.startsJvms()) {
                    run.run(onFirstJvmEnded);
                }
            } finally {
                record.finishReports();
            }
            verdict = handOver(plan, run, record);
        } finally {
            Completion completion = verdict == null ? Completion.INCOMPLETE : verdict.completion;
            boolean whole = plan.isWhole && (completion == Completion.COMPLETE || completion == Completion.TOO_FLAKY);
            if (plan.action != TestPlan.Action.REUSE) {
                rememberRun(
                        tests,
                        whole && plan.bounds.isAssigned() && record.counts().total() > 0,
                        run.classTimes(),
                        times,
                        started);
            }
            List<TestResult> results = record.results();
            if (plan.action == TestPlan.Action.RUN) {
                boolean complete = completion == Completion.COMPLETE
                        && requireNonNull(verdict).fatal.isEmpty();
                TestPlan ran = plan;
                round.whenNothingWaits(() ->
                        tests.attachments.all.forEach(attachment -> attachment.testsEnded(ran, results, complete)));
            }
            rememberFailures(plan, whole, results);
            round.dispatcher.executionFinished(spec.execution, record.suites(), Activities.now() - started, completion);
        }
        if (verdict.completion == Completion.COMPLETE && verdict.fatal.isEmpty()) {
            round.explain(spec.options, spec.execution.label, lookup == null ? "" : lookup.save());
            if (plan.action != TestPlan.Action.REUSE && plan.bounds.isAssigned() && plan.isWhole) {
                runner.reader.checkNeverRun(tests, run.seenClasses(), run.workloads.anyJvm);
            }
        }
        conclude(verdict);
    }

    private PlannedTests plan(long started) throws IOException {
        try {
            new FailsafeHandover(settings).removeStaleSummary();
            return runner.plan(spec, settings, false);
        } catch (IOException | RuntimeException e) {
            round.dispatcher.executionFinished(
                    spec.execution, List.of(), Activities.now() - started, Completion.INCOMPLETE);
            throw e;
        }
    }

    private synchronized TestResult judge(TestResult result) {
        TestResult judged = flakes.add(result);
        if (round.history.quarantine.covers(result.test) && result.status() != Status.CANCELLED) {
            judged = judged.inQuarantine();
        }
        runner.stopIfFailingFast(judged);
        return judged;
    }

    /** Tells the filter, the reporters and {@code failsafe:verify} what has run and what was lost. */
    private Verdict handOver(TestPlan plan, TestRun run, ExecutionRecord record) throws IOException {
        Counts counts = record.counts();
        Verdict verdict = run.verdict();
        runner.matches.ran(record::results);
        if (counts.failed() > 0) {
            // The goal's failure will pass for that of its tests, so what else was lost is told here.
            record.faults()
                    .forEach(fault -> round.dispatcher.problem(new BuildProblem(
                            spec.execution.module,
                            GoalNames.shortName(settings.goal),
                            fault,
                            Optional.empty(),
                            false)));
        }
        // Under failIfNoTests, Failsafe would fail for tests that Rune has left out.
        boolean leftOut = verdict.fatal.isEmpty() && (plan.search.needsListing || !plan.leftOut.isEmpty());
        boolean ran = plan.action == TestPlan.Action.REUSE || run.workloads.anyJvm;
        if (spec.is(Trait.FAILSAFE) && (counts.total() > 0 || (ran && !leftOut))) {
            verdict.tooFlaky.ifPresent(why -> round.dispatcher.remark(spec.execution, "flaky", why));
            new FailsafeHandover(settings).addToSummary(counts, verdict.tooFlaky.isPresent(), verdict.fatal);
        }
        return verdict;
    }

    private void rememberRun(PlannedTests tests, boolean ranAll, ClassTimes classes, ModuleTimes times, long started) {
        Estimate ofClasses = classes.estimate();
        long inOneJvm = Math.max(Activities.now() - started, ofClasses.tests);
        times.testsTook(new Estimate(0, inOneJvm, inOneJvm - ofClasses.tests + ofClasses.indivisible));
        if (ranAll
                && spec.options.get(Options.REPEAT) == 1
                && !spec.is(Trait.DEBUGGED)
                && !tests.attachments.any(Attachment::slowsTests)) {
            times.ranAllTests(spec.key, classes);
        }
        flakes.save(ranAll);
    }

    private void rememberFailures(TestPlan plan, boolean whole, List<TestResult> results) {
        boolean exhaustive = whole && !round.spec.request.isListing();
        if (exhaustive && plan.bounds.isAssigned()) {
            round.history.quarantine.ranWhole(results);
        }
        round.history.quarantined.add(results, exhaustive);
        round.history.failed.executionFinished(spec.module.key, spec.key, results, exhaustive);
    }

    /** Throws a failure that ends the goal at once, and postpones one that must wait for the clean-up. */
    private void conclude(Verdict verdict) throws MojoExecutionException, MojoFailureException {
        if (verdict.completion == Completion.CANCELLED) {
            postponedFailure = new Cancelled(requireNonNull(verdict.stop));
        } else if (spec.is(Trait.FAILSAFE)) {
            verdict.fatal.ifPresent(message -> postponedFailure = new LifecycleExecutionException(
                    settings.goal, settings.project, new MojoExecutionException(message)));
        } else if (verdict.fatal.isPresent()) {
            throw new MojoExecutionException(verdict.fatal.get());
        } else if (verdict.failure.isPresent() && !settings.configuration.flag("testFailureIgnore")) {
            throw new MojoFailureException(
                    verdict.failure.get() + " See " + settings.reportsFolder(1) + " for the individual test results.");
        }
    }
}
