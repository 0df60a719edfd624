package dev.rune.reactor;

import static java.util.Objects.requireNonNull;

import dev.rune.control.Cancelled;
import dev.rune.history.FailedTests;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.GoalNames;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.maven.Phases;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.schedule.Action;
import dev.rune.schedule.Backlog;
import dev.rune.schedule.Demand;
import dev.rune.schedule.Estimate;
import dev.rune.schedule.ModulePlan;
import dev.rune.schedule.StepKind;
import dev.rune.schedule.StepResult;
import dev.rune.worker.ModuleTimes;
import dev.rune.worker.OwnGoal;
import dev.rune.worker.SurefireSettings;
import dev.rune.worker.TestWorker;
import dev.rune.worker.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.lifecycle.internal.ProjectSegment;
import org.apache.maven.lifecycle.internal.ReactorContext;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Carries out the scheduler's actions for one module. Step 0 finds the module's goals, and step n is the nth goal. */
final class ModuleBuild implements ModulePlan {
    private final MavenLifecycle lifecycle;
    private final ReactorContext reactor;
    private final Workers workers;
    private final ReactorRun run;
    private final StepGate gate;
    private final ProjectSegment segment;
    private final MavenProject project;
    private final MavenSession goalSession;
    private final MavenSession ownSession;
    private final ModulePlace place;
    private final GoalClassifier classifier;
    private final Overtaking overtaking;
    private final List<StepKind> kinds = new ArrayList<>();
    private final ModuleTests tests;
    private final ModuleTimes times;
    private final ModuleActivity activity;
    private final String group;
    private final Map<Integer, Throwable> failures = new ConcurrentHashMap<>();
    private final AtomicLong nanos = new AtomicLong();
    private volatile @Nullable GoalRunner goals;
    private volatile @Nullable Exception postponedFailure;

    ModuleBuild(ReactorRun run, ProjectSegment segment, MavenSession goalSession, ModulePlace place) {
        lifecycle = run.lifecycle();
        reactor = run.reactor();
        workers = run.workers();
        this.segment = segment;
        this.goalSession = goalSession;
        this.place = place;
        this.run = run;
        project = segment.getProject();
        gate = new StepGate(
                workers.run().control(),
                () -> segment.getTransitiveUpstreamProjects().stream().anyMatch(run::hasFailed));
        // For the scheduler's thread, which must not move the current project under a running goal.
        ownSession = goalSession.clone();
        OptionValues options = new MavenOptions(ownSession).of(project);
        classifier = new GoalClassifier(run, place, options.get(Options.SAFE_GOALS));
        overtaking = new Overtaking(project, place, workers.run().dispatcher(), run.redone());
        tests = new ModuleTests(lifecycle, reactor, place.upstream);
        times = new ModuleTimes(workers.run(), ownSession, project);
        activity =
                new ModuleActivity(project.getArtifactId(), times, workers.run().dispatcher());
        group = options.get(Options.GROUP);
    }

    @Override
    public int stepCount() {
        return goals == null ? 1 : 1 + goals.all().size();
    }

    @Override
    public synchronized StepKind kind(int step) {
        while (kinds.size() <= step) {
            ownSession.setCurrentProject(project);
            kinds.add(kinds.isEmpty() ? classifier.first() : classifier.next(ownSession, goal(kinds.size())));
        }
        return kinds.get(step);
    }

    @Override
    public synchronized boolean holdsBackLaterModules() {
        return classifier.holdsBackLaterModules();
    }

    @Override
    public boolean isStopped() {
        return reactor.getReactorBuildStatus().isHaltedOrBlacklisted(project) || run.hasFailed(project);
    }

    @Override
    public Estimate estimate() {
        return times.expected();
    }

    @Override
    public String group() {
        return group;
    }

    @Override
    public boolean countsAsTests(int step) {
        return kind(step) != StepKind.EARLY
                && step > 0
                && (SurefireSettings.runsTests(goal(step))
                        || Phases.isIntegration(goal(step).getLifecyclePhase()));
    }

    @Override
    public void released() {
        activity.built();
        place.handover.release();
    }

    @Override
    public Demand demand(int step) {
        return tests.demand(step);
    }

    @Override
    public @Nullable Backlog backlog() {
        return tests.backlog();
    }

    ModuleActivity activity() {
        return activity;
    }

    Estimate measured() {
        return times.measured();
    }

    /**
     * Returns the action's work, for another thread. A failure is kept until the scheduler says that it is the module's
     * verdict.
     */
    Supplier<StepResult> prepare(Action action, Runnable onFirstJvmEnded) {
        boolean addsJvm = action.type() == Action.Type.ADD_JVM;
        Callable<StepResult> work = addsJvm
                ? tests.addJvm()
                : action.type() == Action.Type.RUN_TESTS
                        ? () -> tests.run(action.step(), worker -> runTests(action, worker, onFirstJvmEnded))
                        : () -> lifecycle.inModule(reactor, goalSession, project, () -> runTimed(action));
        return () -> {
            long started = System.nanoTime();
            try {
                return work.call();
            } catch (Throwable failure) {
                failures.put(action.step(), failure);
                overtaking.pause();
                return StepResult.FAILED;
            } finally {
                nanos.addAndGet(addsJvm ? 0 : System.nanoTime() - started);
            }
        };
    }

    /** Call while the module is idle. */
    StepResult review(Action action) throws IOException {
        int first = action.step();
        boolean doubtfulFailure = failures.entrySet().stream()
                .anyMatch(failure -> failure.getKey() >= first
                        && (failure.getValue() instanceof Overtaking.NotYet
                                || !isJudgedByItsInputs(goal(failure.getKey()))));
        if (!overtaking.review(action, doubtfulFailure)) {
            return StepResult.DONE;
        }
        failures.keySet().removeIf(step -> step >= first);
        if (action.type() == Action.Type.REVIEW_AFTER_OTHER_MODULES) {
            gate.reset();
            postponedFailure = null;
        }
        ownSession.setCurrentProject(project);
        requireNonNull(goals).forget(ownSession, first - 1);
        return StepResult.REDO;
    }

    /** A compiler's inputs are all watched, and tests get no second try that stock Maven would not give them. */
    private static boolean isJudgedByItsInputs(MojoExecution goal) {
        return SurefireSettings.runsTests(goal) || goal.getArtifactId().equals("maven-compiler-plugin");
    }

    /** Returns the module's failure, if it has one. */
    Optional<Throwable> end(Action action) throws Exception {
        try {
            return lifecycle.inModule(reactor, ownSession, project, () -> conclude(action));
        } finally {
            gate.close();
            place.handover.end();
            activity.ended();
            times.save(action.type() == Action.Type.SUCCEED);
        }
    }

    private Optional<Throwable> conclude(Action action) {
        Throwable ofStep = action.type() == Action.Type.FAIL
                ? requireNonNull(failures.get(action.step()))
                : action.type() == Action.Type.SUCCEED ? succeed() : null;
        Throwable failure = gate.deferredFailure() != null ? gate.deferredFailure() : ofStep;
        FailedTests history = workers.run().failedTests();
        if (failure != null && !(failure instanceof Cancelled || failure instanceof Overtaking.NotYet)) {
            boolean built = action.type() != Action.Type.FAIL
                    || (kind(action.step()) == StepKind.LATE
                            && (!place.handover.isPending() || place.handover.isPlain()));
            lifecycle.fail(reactor, ownSession, failure, nanos.get() / 1_000_000, run.goesOnPastTests() && built);
            run.markFailed(project);
            history.moduleFailed(Modules.key(project));
            return Optional.of(failure);
        }
        if (action.type() == Action.Type.SUCCEED && failure == null && !gate.heldBackAGoal()) {
            history.moduleSucceeded(
                    Modules.key(project),
                    workers.executionsToRemember(project, requireNonNull(goals).all()));
        } else if (goals != null || !reactor.getReactorBuildStatus().isHalted()) {
            // After a halt, stock Maven says nothing of the modules that it never reached.
            lifecycle.skip(ownSession);
        }
        return Optional.empty();
    }

    /** Returns what stands in the way, if anything does. */
    private @Nullable Throwable succeed() {
        try {
            throwPostponedFailure(null);
            if (gate.deferredFailure() == null && !gate.heldBackAGoal()) {
                lifecycle.succeed(reactor, ownSession, requireNonNull(goals).all(), nanos.get() / 1_000_000);
            }
            return null;
        } catch (Exception failure) {
            return failure;
        }
    }

    private void runOrDefer(MavenLifecycle.GoalWork tests) throws Exception {
        try {
            tests.run();
        } catch (LifecycleExecutionException failure) {
            if (!run.goesOnPastTests()) {
                throw failure;
            }
            gate.defer(failure);
        }
    }

    private void runTests(Action action, TestWorker worker, Runnable onFirstJvmEnded) throws Exception {
        overtaking.testsBegin();
        activity.testsStarted();
        try {
            runOrDefer(() -> worker.run(times, () -> action.isAheadOfOtherModules() && isStopped(), onFirstJvmEnded));
        } finally {
            activity.testsEnded();
        }
        if (postponedFailure == null) {
            postponedFailure = worker.postponedFailure();
        }
    }

    private StepResult runTimed(Action action) throws Exception {
        if (action.step() == 0) {
            return activity.runGoal("planning", false, false, () -> runStep(action));
        }
        MojoExecution goal = goal(action.step());
        return activity.runGoal(
                GoalNames.shortName(goal),
                action.wasHeldBack(),
                SurefireSettings.runsTests(goal),
                () -> run.guarded(goal, () -> runStep(action)));
    }

    private StepResult runStep(Action action) throws Exception {
        if (action.step() == 0) {
            MavenLifecycle.Goals mavens = lifecycle.begin(reactor, goalSession, segment.getTaskSegment());
            MavenLifecycle.Goals planned = mavens.replacedBy(
                    OwnGoal.addTo(mavens.all(), goalSession, workers.run().dispatcher()::warning));
            goals = new GoalRunner(run, goalSession, planned, place.upstream, tests, times);
            run.planned(goalSession, planned.all());
            return StepResult.DONE;
        }
        int step = action.step();
        MojoExecution goal = goal(step);
        if (!action.isAheadOfOtherModules() && !action.isAheadOfOwnTests()) {
            throwPostponedFailure(goal.getLifecyclePhase());
        }
        if (!gate.admits(goal, kind(step))) {
            return StepResult.DONE;
        }
        if (kind(step) == StepKind.LATE) {
            place.handover.beginLateSteps();
        }
        overtaking.beforeStep(action, goal, new GoalConfiguration(goalSession, goal));
        StepResult result = requireNonNull(goals).run(step, goal, this::runOrDefer);
        place.handover.packaged(goal);
        if (action.isAheadOfOtherModules() && (step + 1 == stepCount() || kind(step + 1) != StepKind.EARLY)) {
            overtaking.pause();
        }
        return result;
    }

    private void throwPostponedFailure(@Nullable String nextPhase) throws Exception {
        if (postponedFailure != null && !Phases.isIntegration(nextPhase)) {
            throw postponedFailure;
        }
    }

    private MojoExecution goal(int step) {
        return requireNonNull(goals).all().get(step - 1);
    }
}
