package dev.rune.worker;

import static java.util.Objects.requireNonNull;

import dev.rune.control.Cancelled;
import dev.rune.control.RunControl;
import dev.rune.dispatch.Completion;
import dev.rune.dispatch.Execution;
import dev.rune.history.FlakeHistory;
import dev.rune.maven.MavenLifecycle;
import dev.rune.model.Counts;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.schedule.Backlog;
import dev.rune.schedule.ClassTimes;
import dev.rune.schedule.Demand;
import dev.rune.schedule.Estimate;
import dev.rune.workload.ExecutionRecord;
import java.io.IOException;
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
public final class TestWorker {

    private final MavenLifecycle lifecycle;
    private final ExecutionContext context;
    private final SurefireSettings settings;
    private final FlakeHistory flakes;
    private final ExecutionRecord record;
    private final Verdict verdict;
    private final Demand demand;
    private volatile @Nullable SplitRun split;
    private @Nullable Exception postponedFailure;

    TestWorker(MavenLifecycle lifecycle, ExecutionContext context) {
        this.lifecycle = lifecycle;
        this.context = context;
        settings = context.settings;
        flakes = new FlakeHistory(context.run.home, context.moduleKey, context.executionKey);
        record = new ExecutionRecord(
                context.execution,
                context.run.dispatcher,
                settings.reports().files(context::isSharedWithSurefire),
                this::judge);
        verdict = new Verdict(record);
        demand = Budgets.demand(context);
    }

    /** The session whose current project is the copy that the tests run in. */
    public MavenSession session() {
        return context.session;
    }

    public Demand demand() {
        return demand;
    }

    /** Null unless the running tests want another JVM. */
    public @Nullable Backlog backlog() {
        SplitRun running = split;
        return running == null ? null : running.backlog();
    }

    /** Call after a {@link #backlog}. The result runs that JVM, and the tests don't end until it has been run. */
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
        RunControl.Duty duty = context.run.control.beginDuty();
        try (duty) {
            lifecycle.announce(context.session, settings.goal(), () -> {
                // The deadline starts only here, because Maven's line for the goal may have waited for the console.
                ExecutionRun run = new ExecutionRun(context, record, verdict, unwanted);
                split = run.split();
                runAndJudge(run, times, onFirstJvmEnded);
            });
        }
    }

    /** Returns what takes the results back, should the tests have to run again. It holds none of them. */
    public Runnable withdrawal() {
        RunState run = context.run;
        Execution execution = context.execution;
        String module = context.moduleKey;
        return () -> {
            run.dispatcher.withdraw(execution);
            run.configurationsSeen.keySet().removeIf(seen -> seen.get(0).equals(module));
        };
    }

    /** A failure that must wait: one of Failsafe's until {@code post-integration-test} has cleaned up. */
    public @Nullable Exception postponedFailure() {
        return postponedFailure;
    }

    private synchronized TestResult judge(TestResult result) {
        TestResult judged = flakes.add(result);
        if (context.run.quarantine.covers(result.test()) && result.status() != Status.CANCELLED) {
            judged = judged.inQuarantine();
        }
        context.run.stopIfFailingFast(judged);
        return judged;
    }

    private void runAndJudge(ExecutionRun run, ModuleTimes times, Runnable onFirstJvmEnded) throws Exception {
        long started = Activities.now();
        boolean failsafe = SurefireSettings.isFailsafe(settings.goal());
        Completion completion = Completion.INCOMPLETE;
        ExecutionCache cache = new ExecutionCache(context, record);
        boolean cached = false;
        try {
            FailsafeHandover handover = new FailsafeHandover(session(), settings);
            handover.removeStaleSummary();
            boolean anyToRun = context.choose();
            context.extras.prepareCoverage();
            try {
                cached = anyToRun && cache.restore();
                if (!cached && anyToRun) {
                    run.run(onFirstJvmEnded);
                }
            } finally {
                record.finishReports();
            }
            if (record.counts().total() > 0) {
                context.run.selection.matches.matched();
            }
            // Under failIfNoTests, Failsafe would fail for tests that Rune has left out.
            boolean leftOut = record.counts().total() == 0
                    && verdict.fatal().isEmpty()
                    && (context.choice.needsListing() || !context.choice.leftOut.isEmpty());
            if (failsafe && (cached || run.anyJvm() || record.counts().total() > 0) && !leftOut) {
                writeSummary(handover);
            }
            completion = verdict.cancellation().isPresent()
                    ? Completion.CANCELLED
                    : !verdict.isComplete()
                            ? Completion.INCOMPLETE
                            : tooFlaky().isPresent() ? Completion.TOO_FLAKY : Completion.COMPLETE;
        } finally {
            if (cached) {
                rememberFailures(completion == Completion.COMPLETE && !settings.isFiltered());
            } else {
                remember(completion, run, times, Activities.now() - started);
            }
            context.run.dispatcher.executionFinished(
                    context.execution, record.suites(), Activities.now() - started, completion);
        }
        Optional<String> fatal = verdict.fatal();
        if (completion == Completion.COMPLETE && fatal.isEmpty()) {
            cache.save();
            if (!cached
                    && context.own == null
                    && !settings.isFiltered()
                    && context.selection().isAssigned()) {
                new NeverRun(context.run, session(), settings, context.execution)
                        .check(context.plugins, run.seenClasses(), run.anyJvm());
            }
        }
        if (completion == Completion.CANCELLED) {
            postponedFailure = new Cancelled(verdict.cancellation().orElseThrow());
        } else if (failsafe) {
            fatal.ifPresent(message -> postponedFailure = new LifecycleExecutionException(
                    settings.goal(), session().getCurrentProject(), new MojoExecutionException(message)));
        } else if (fatal.isPresent()) {
            throw new MojoExecutionException(fatal.get());
        } else {
            Optional<String> failure = verdict.ofFailures().or(this::tooFlaky);
            if (failure.isPresent() && !settings.configuration().flag("testFailureIgnore")) {
                throw new MojoFailureException(
                        failure.get() + " See " + settings.reportsFolder(1) + " for the individual test results.");
            }
        }
    }

    private Optional<String> tooFlaky() {
        return verdict.ofFlakes(
                context.options.get(Options.FAIL_ON_FLAKY),
                settings.configuration().number("failOnFlakeCount"));
    }

    private void remember(Completion completion, ExecutionRun run, ModuleTimes times, long millis) {
        boolean complete = completion == Completion.COMPLETE || completion == Completion.TOO_FLAKY;
        boolean exhaustive = complete && !settings.isFiltered() && !context.run.selection.isListing();
        Counts counts = record.counts();
        boolean plain = context.selection().isAssigned()
                && context.options.get(Options.REPEAT) == 1
                && context.extras.coverage() == null;
        ClassTimes classes = run.classTimes();
        long inOneJvm = Math.max(millis, classes.estimate().tests());
        times.testsTook(new Estimate(
                0,
                inOneJvm,
                inOneJvm - classes.estimate().tests() + classes.estimate().indivisible()));
        if (exhaustive && plain && counts.total() > 0 && !settings.isDebugged()) {
            times.ranAllTests(context.executionKey, classes);
        }
        flakes.save(exhaustive && counts.total() > 0 && context.selection().isAssigned());
        rememberFailures(exhaustive);
    }

    private void rememberFailures(boolean exhaustive) {
        if (exhaustive && context.selection().isAssigned()) {
            context.run.quarantine.ranWhole(record.results());
        }
        context.run.failedTests.executionFinished(
                context.moduleKey, context.executionKey, record.results(), exhaustive);
    }

    private void writeSummary(FailsafeHandover handover) throws IOException {
        tooFlaky().ifPresent(why -> context.run.dispatcher.remark(context.execution, "flaky", why));
        handover.addToSummary(record.counts(), tooFlaky().isPresent(), verdict.fatal());
    }
}
