package dev.rune.inputs;

import dev.rune.cache.store.Uncacheable;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenLifecycle;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.spec.Request;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;

/** Runs one module's compilations, copies of resources and linters, unless the cache can stand in for them. */
public final class CachedGoals {
    private final BuildCache cache;
    private final MavenSession session;
    private final MavenLifecycle.Goals goals;

    /** The session's current project is the module. */
    public CachedGoals(BuildCache cache, MavenSession session, MavenLifecycle.Goals goals) {
        this.cache = cache;
        this.session = session;
        this.goals = goals;
    }

    /** True for the goals that fill a folder of classes. */
    public static boolean fillsClasses(MojoExecution goal) {
        return CompileWork.compiles(goal) || CopiedResources.copies(goal);
    }

    /** True if the options let the cache stand in for the goal. Linters are cached only under {@code rune:test}. */
    public boolean serves(MojoExecution goal) {
        Request request = cache.round.spec.request;
        boolean linter = request.isOnlyForTests && LinterWork.serves(goal);
        if (!linter && !fillsClasses(goal)) {
            return false;
        }
        OptionValues options = cache.round.maven.moduleNow(session.getCurrentProject()).options;
        return options.get(linter ? Options.CACHE_GOALS : Options.COMPILE_CACHE)
                        .orElse(options.get(Options.CACHE) || (!linter && request.makesNoArtifact))
                && !options.get(Options.SKIP);
    }

    /** Runs any goal. Returns true if its work came from the cache. */
    public boolean run(MojoExecution goal) throws Exception {
        if (!serves(goal) || (fillsClasses(goal) && CompileWork.isSkipped(new GoalConfiguration(session, goal)))) {
            goals.execute(goal);
            return false;
        }
        if (CopiedResources.copies(goal)) {
            if (areResourcesInPlace(goal)) {
                goals.standIn(goal, () -> cache.round.dispatcher.notice("No resource needs copying."));
            } else {
                goals.execute(goal);
            }
            return false;
        }
        goals.resolveFor(goal);
        OptionValues options = cache.round.maven.moduleNow(session.getCurrentProject()).options;
        OfGoal work = CompileWork.compiles(goal)
                ? new CompileWork(cache, session, goal, goals.all, options)
                : new LinterWork(cache, session, goal);
        Lookup found = Lookup.of(work, cache);
        if (found.isHit) {
            goals.standIn(goal, work::standIn);
            return true;
        }
        cache.round.explain(options, work.label(), work.isIdle() ? "" : found.reason);
        work.run(() -> goals.execute(goal));
        cache.round.explain(options, work.label(), found.save());
        return false;
    }

    private boolean areResourcesInPlace(MojoExecution goal) {
        try {
            cache.open();
            return new CopiedResources(session, goal).areInPlace();
        } catch (Uncacheable explainedForTheCompiler) {
            return false;
        }
    }

    /** The work of one of Maven's goals. */
    interface OfGoal extends Work {
        String label();

        /** Prints what a hit has in place of the goal's log. */
        void standIn();

        /** Runs the goal, after a miss or a refusal. */
        default void run(MavenLifecycle.GoalWork maven) throws Exception {
            maven.run();
        }

        /** True if there is nothing to work on, so that a miss is not worth explaining. */
        default boolean isIdle() {
            return false;
        }
    }
}
