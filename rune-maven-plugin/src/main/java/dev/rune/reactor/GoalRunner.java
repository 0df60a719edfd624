package dev.rune.reactor;

import dev.rune.inputs.CachedGoals;
import dev.rune.kinds.OwnGoal;
import dev.rune.kinds.TestKind;
import dev.rune.kinds.colocated.ColocatedTests;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.reactor.overlap.Overtaking;
import dev.rune.reactor.overlap.Upstream;
import dev.rune.run.TestRunner;
import dev.rune.schedule.StepResult;
import dev.rune.session.Watcher;
import java.util.List;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;

/** Runs one module's goals, each in its way: by Maven, from the cache, or by leaving tests for the scheduler. */
final class GoalRunner {
    private final TestRunner runner;
    private final Watcher watcher;
    private final MavenSession session;
    private final MavenLifecycle.Goals goals;
    private final CachedGoals cached;
    private final Upstream upstream;
    private final ModuleTests tests;

    /** The session's current project is the module. */
    GoalRunner(
            TestRunner runner,
            MavenSession session,
            MavenLifecycle.Goals mavens,
            Upstream upstream,
            ModuleTests tests) {
        this.runner = runner;
        this.session = session;
        this.upstream = upstream;
        this.tests = tests;
        watcher = runner.cache.round.watcher;
        watcher.planned(session, mavens.all);
        goals = mavens.replacedBy(runner.withOwnGoals(session, mavens.all));
        cached = new CachedGoals(runner.cache, session, goals);
    }

    List<MojoExecution> all() {
        return goals.all;
    }

    /** True if the cache may stand in for the goal. */
    boolean isCached(MojoExecution goal) {
        return cached.serves(goal);
    }

    /** Runs a goal, or leaves its tests for the scheduler. {@code stockTests} runs the tests that are left to Surefire. */
    StepResult run(int step, MojoExecution goal, StockTests stockTests) throws Exception {
        if (runner.leavesOut(session, goal)) {
            return StepResult.DONE;
        }
        if (watcher.standsIn(session, goal)) {
            goals.standIn(goal, () -> {});
            return StepResult.DONE;
        }
        resolve(goal);
        if (!SurefireSettings.runsTests(goal) || new SurefireSettings(session, goal).isSkipped()) {
            if (CachedGoals.fillsClasses(goal)) {
                ColocatedTests.linkBefore(session, goal);
            }
            watcher.run(session, goal, () -> {
                if (cached.run(goal)) {
                    tests.times.goalWasCached();
                }
            });
        } else if (OwnGoal.kindOf(goal).filter(TestKind::isBenchmark).isPresent()) {
            tests.addBenchmarks(step, runner.newExecution(goals.detach(goal), goal));
        } else {
            Optional<String> stockReason = runner.stockReason(session, goal);
            if (stockReason.isEmpty()) {
                tests.add(step, runner.newExecution(goals.detach(goal), goal));
                return StepResult.TESTS_READY;
            }
            goals.resolveFor(goal);
            stockTests.run(() -> runner.runAsStock(session, goal, stockReason.get(), () -> goals.execute(goal)));
        }
        return StepResult.DONE;
    }

    /** Prepares the goals from this index on to run again. It clears Surefire's context, or Surefire would skip them. */
    void forget(MavenSession ofModule, int index) {
        goals.forgetFailedResolutions();
        watcher.undone(ofModule.getCurrentProject());
        tests.withdrawFrom(index + 1);
        for (MojoExecution goal : all().subList(index, all().size())) {
            if (SurefireSettings.runsTests(goal)) {
                ofModule.getPluginContext(goal.getMojoDescriptor().getPluginDescriptor(), ofModule.getCurrentProject())
                        .clear();
            }
        }
    }

    private void resolve(MojoExecution goal) throws Exception {
        if (!upstream.anyPutOffPackaging()) {
            return;
        }
        if (!goals.isResolved() && !upstream.resolve(() -> goals.resolveFor(goal))) {
            throw new Overtaking.NotYet();
        }
        goals.resolveFor(goal);
        // The cache's key must not depend on whether another module happened to be packaged yet.
        upstream.updateFiles(
                session,
                CachedGoals.fillsClasses(goal)
                        && isCached(goal)
                        && upstream.classesWillDo(goal, new GoalConfiguration(session, goal)));
    }

    interface StockTests {
        void run(MavenLifecycle.GoalWork tests) throws Exception;
    }
}
