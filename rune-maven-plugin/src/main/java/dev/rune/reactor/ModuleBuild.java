package dev.rune.reactor;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.GoalNames;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.Modules;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.reactor.overlap.Handover;
import dev.rune.reactor.overlap.ModulePlace;
import dev.rune.reactor.overlap.Overtaking;
import dev.rune.run.ModuleTimes;
import dev.rune.schedule.Action;
import dev.rune.schedule.StepKind;
import dev.rune.schedule.StepResult;
import dev.rune.session.Round;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.lifecycle.internal.ProjectSegment;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Carries out the scheduler's actions for one module. Step 0 finds the module's goals, and step n is the nth goal. */
final class ModuleBuild {
    final ModuleSteps steps;
    final ModuleActivity activity;

    private final ReactorRun run;
    private final Round round;
    private final ProjectSegment segment;
    private final MavenSession session;
    private final ModuleOutcome outcome;
    private final Overtaking overtaking;
    private final AtomicLong nanos = new AtomicLong();

    ModuleBuild(ReactorRun run, ProjectSegment segment, MavenSession session, ModulePlace place) {
        this.run = run;
        this.segment = segment;
        this.session = session;
        round = run.round;
        MavenProject project = segment.getProject();
        ModuleTimes times = new ModuleTimes(round, project);
        activity = new ModuleActivity(project.getArtifactId(), times, round.dispatcher);
        steps = new ModuleSteps(run, session, project, place, new ModuleTests(round, place.upstream, times), activity);
        outcome = new ModuleOutcome(
                round, () -> segment.getTransitiveUpstreamProjects().stream().anyMatch(run.failed::contains));
        overtaking = new Overtaking(project, place, round.dispatcher, run.redone);
    }

    /** Returns the action's work, for another thread. */
    Supplier<StepResult> prepare(Action action, Runnable onFirstJvmEnded) {
        boolean addsJvm = action.type == Action.Type.ADD_JVM;
        Callable<StepResult> work = addsJvm
                ? steps.tests.addJvm()
                : action.type == Action.Type.RUN_TESTS
                        ? () -> runTests(action, onFirstJvmEnded)
                        : () -> round.lifecycle.inModule(
                                round.reactor, session, segment.getProject(), () -> runTimed(action));
        return () -> {
            long started = System.nanoTime();
            try {
                return work.call();
            } catch (Throwable failure) {
                outcome.failed(action.step, failure);
                overtaking.pause();
                return StepResult.FAILED;
            } finally {
                nanos.addAndGet(addsJvm ? 0 : System.nanoTime() - started);
            }
        };
    }

    /** Takes back what ran early, if its inputs have changed since. Call while the module is idle. */
    StepResult review(Action action) throws IOException {
        if (!overtaking.review(action, outcome.anyDoubtfulFailure(action.step, this::isJudgedByItsInputs))) {
            return StepResult.DONE;
        }
        outcome.forget(action.step, action.type == Action.Type.REVIEW_AFTER_OTHER_MODULES);
        steps.goals().forget(steps.session(), action.step - 1);
        return StepResult.REDO;
    }

    /** Returns the module's failure, if it has one. */
    Optional<Throwable> end(Action action) throws Exception {
        try {
            return round.lifecycle.inModule(
                    round.reactor, steps.session(), segment.getProject(), () -> conclude(action));
        } finally {
            outcome.close();
            steps.place.handover.end();
            activity.ended();
            steps.tests.times.save(action.type == Action.Type.SUCCEED);
        }
    }

    /** True if a step's failure stands unless its inputs changed. A compiler's are all watched, and tests get no second try. */
    private boolean isJudgedByItsInputs(int step) {
        return SurefireSettings.runsTests(steps.goal(step))
                || steps.goal(step).getArtifactId().equals("maven-compiler-plugin");
    }

    private Optional<Throwable> conclude(Action action) {
        MavenProject project = segment.getProject();
        long millis = nanos.get() / 1_000_000;
        Optional<Throwable> failure = outcome.failure(action);
        if (action.type == Action.Type.SUCCEED && outcome.isClean()) {
            try {
                round.lifecycle.succeed(
                        round.reactor, steps.session(), steps.goals().all(), millis);
                run.runner.moduleSucceeded(project, steps.goals().all());
                return Optional.empty();
            } catch (LifecycleExecutionException | RuntimeException ofListener) {
                failure = Optional.of(ofListener);
            }
        }
        if (failure.isPresent()) {
            Handover handover = steps.place.handover;
            boolean built = action.type != Action.Type.FAIL
                    || (steps.kind(action.step) == StepKind.LATE && (!handover.isPending() || handover.isPlain()));
            round.lifecycle.fail(
                    round.reactor, steps.session(), failure.get(), millis, round.spec.goesOnPastTests() && built);
            int step = outcome.stepOf(failure.get());
            round.problems.moduleFailed(project, step == 0 ? null : steps.goal(step), failure.get());
            run.markFailed(project);
            round.history.failed.moduleFailed(Modules.key(project));
        } else if (steps.areFound() || !round.reactor.getReactorBuildStatus().isHalted()) {
            // After a halt, stock Maven says nothing of the modules that it never reached.
            round.lifecycle.skip(steps.session());
        }
        return failure;
    }

    private StepResult runTests(Action action, Runnable onFirstJvmEnded) throws Exception {
        overtaking.testsBegin();
        activity.testsStarted();
        BooleanSupplier unwanted = () -> action.isAheadOfOtherModules && steps.isStopped();
        try {
            outcome.runTests(
                    action.step,
                    () -> outcome.postpone(action.step, steps.tests.run(action.step, unwanted, onFirstJvmEnded)));
            return StepResult.DONE;
        } finally {
            activity.testsEnded();
        }
    }

    private StepResult runTimed(Action action) throws Exception {
        if (action.step == 0) {
            return activity.runGoal("planning", false, false, this::findGoals);
        }
        MojoExecution goal = steps.goal(action.step);
        return activity.runGoal(
                GoalNames.shortName(goal),
                action.wasHeldBack,
                SurefireSettings.runsTests(goal),
                () -> run.guarded(goal, () -> runGoal(action, goal)));
    }

    private StepResult findGoals() throws Exception {
        MavenLifecycle.Goals mavens = round.lifecycle.begin(round.reactor, session, segment.getTaskSegment());
        steps.found(new GoalRunner(run.runner, session, mavens, steps.place.upstream, steps.tests));
        run.planned(session, steps.goals());
        return StepResult.DONE;
    }

    private StepResult runGoal(Action action, MojoExecution goal) throws Exception {
        int step = action.step;
        if (!action.isAheadOfOtherModules && !action.isAheadOfOwnTests) {
            outcome.throwPostponed(goal.getLifecyclePhase());
        }
        if (!outcome.admits(goal, steps.kind(step))) {
            return StepResult.DONE;
        }
        if (steps.kind(step) == StepKind.LATE) {
            steps.place.handover.beginLateSteps();
        }
        overtaking.beforeStep(action, goal, new GoalConfiguration(session, goal));
        StepResult result = steps.goals().run(step, goal, tests -> outcome.runTests(step, tests));
        steps.place.handover.packaged(goal);
        if (action.isAheadOfOtherModules && (step + 1 == steps.stepCount() || steps.kind(step + 1) != StepKind.EARLY)) {
            overtaking.pause();
        }
        return result;
    }
}
