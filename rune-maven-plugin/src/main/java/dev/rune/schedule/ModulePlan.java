package dev.rune.schedule;

import org.jspecify.annotations.Nullable;

/**
 * A module as the scheduler sees it. It is asked only between the module's steps, except for {@link #isStopped},
 * {@link #backlog}, {@link #group} and {@link #demand}.
 */
public interface ModulePlan {
    /** May grow, because a module's first step is what finds its goals. */
    int stepCount();

    /** First asked in step order, once each step before has run or been put off. The answer must not change. */
    StepKind kind(int step);

    /** True if later modules must wait for this one's end, not only for its early steps. */
    boolean holdsBackLaterModules();

    /** True once the build has halted, or a failure upstream has banned the module. */
    boolean isStopped();

    /** Asked once, and only where modules may be reordered. */
    default Estimate estimate() {
        return Estimate.NONE;
    }

    /** Modules with the same group never run tests at the same time. Empty for none. */
    default String group() {
        return "";
    }

    /** True for a step that runs tests itself, or that is part of integration tests. */
    default boolean countsAsTests(int step) {
        return false;
    }

    /** Later modules may now build on this one. */
    default void released() {}

    /** Asked when the step has left tests to run. */
    default Demand demand(int step) {
        return Demand.ONE_JVM;
    }

    /** Asked while the module's tests run. Null unless they want another JVM now. */
    default @Nullable Backlog backlog() {
        return null;
    }
}
