package dev.rune.reactor;

import dev.rune.caching.CompileCache;
import dev.rune.caching.GoalCache;
import dev.rune.colocated.ColocatedTests;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.schedule.StepResult;
import dev.rune.worker.ModuleTimes;
import dev.rune.worker.OwnGoal;
import dev.rune.worker.RunState;
import dev.rune.worker.SurefireSettings;
import dev.rune.worker.Workers;
import java.util.List;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;

/** Runs one module's goals, each in its way: by Maven, from the cache, or by leaving tests for the scheduler. */
final class GoalRunner {
    private final ReactorRun run;
    private final Workers workers;
    private final MavenSession session;
    private final MavenLifecycle.Goals goals;
    private final Upstream upstream;
    private final ModuleTests tests;
    private final ModuleTimes times;

    /** The session's current project is the module. */
    GoalRunner(
            ReactorRun run,
            MavenSession session,
            MavenLifecycle.Goals goals,
            Upstream upstream,
            ModuleTests tests,
            ModuleTimes times) {
        this.run = run;
        this.session = session;
        this.goals = goals;
        this.upstream = upstream;
        this.tests = tests;
        this.times = times;
        workers = run.workers();
    }

    List<MojoExecution> all() {
        return goals.all();
    }

    /** The last argument runs tests that are left to Surefire. */
    StepResult run(int step, MojoExecution goal, StockTests stockTests) throws Exception {
        if (workers.isLeftOut(session.getCurrentProject(), goal)) {
            workers.leaveOut(session, goal);
            return StepResult.DONE;
        }
        resolve(goal);
        RunState state = workers.run();
        if (CompileCache.serves(goal)) {
            ColocatedTests.linkBefore(session, goal);
            noteIf(new CompileCache(state.cache(), session, goal).run(goals, state.dispatcher()));
        } else if (run.mayPassOver(session, goal)) {
            noteIf(new GoalCache(state.cache(), session, goal).run(goals, state.dispatcher()));
        } else if (!SurefireSettings.runsTests(goal) || new SurefireSettings(session, goal).isSkipped()) {
            goals.execute(goal);
        } else if (OwnGoal.isBench(goal)) {
            run.afterBuild(goal, tests.later(workers.newWorker(goals.detach(goal), goal), times));
        } else {
            Optional<String> stockReason = workers.stockReason(session, goal);
            if (stockReason.isEmpty()) {
                tests.add(step, workers.newWorker(goals.detach(goal), goal));
                return StepResult.TESTS_READY;
            }
            goals.resolveFor(goal);
            stockTests.run(() -> workers.runAsStock(session, goal, stockReason.get(), () -> goals.execute(goal)));
        }
        return StepResult.DONE;
    }

    /** Call before the goals from this index on run again. Surefire passes over a configuration that it has run. */
    void forget(MavenSession ofModule, int index) {
        goals.forgetFailedResolutions();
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
                CompileCache.serves(goal)
                        && isCompileCacheOn()
                        && upstream.classesWillDo(goal, new GoalConfiguration(session, goal)));
    }

    private boolean isCompileCacheOn() {
        OptionValues options = new MavenOptions(session).ofModule();
        return options.get(Options.COMPILE_CACHE).orElse(options.get(Options.CACHE));
    }

    private void noteIf(boolean cached) {
        if (cached) {
            times.goalWasCached();
        }
    }

    interface StockTests {
        void run(MavenLifecycle.GoalWork tests) throws Exception;
    }
}
