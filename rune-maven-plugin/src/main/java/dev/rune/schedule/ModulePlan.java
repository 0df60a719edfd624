package dev.rune.schedule;

import org.jspecify.annotations.Nullable;

/**
 * A module as the scheduler sees it. It is asked only between the module's steps, except for {@link #isStopped},
 * {@link #backlog}, {@link #group} and {@link #demand}.
 */
public interface ModulePlan {
    /** Returns the number of steps. It may grow, because a module's first step is what finds its goals. */
    int stepCount();

    /** Returns a step's kind, which must not change. It is first asked once all earlier steps have run or been put off. */
    StepKind kind(int step);

    /** True if later modules must wait for this one's end, not only for its early steps. */
    boolean holdsBackLaterModules();

    /** True once the build has halted, or a failure upstream has banned the module. */
    boolean isStopped();

    /** Returns the module's expected times. It is asked once, and only where modules may be reordered. */
    default Estimate estimate() {
        return Estimate.NONE;
    }

    /** Returns the module's group, or empty for none. Modules of one group never run tests at the same time. */
    default String group() {
        return "";
    }

    /** True for a step that runs tests itself, or that is part of integration tests. */
    default boolean countsAsTests(int step) {
        return false;
    }

    /** Called when later modules may build on this one. */
    default void released() {}

    /** Returns the JVMs that a step's tests need. It is asked when the step has left tests to run. */
    default Demand demand(int step) {
        return Demand.ONE_JVM;
    }

    /** Returns the classes that wait while the module's tests run, or null unless they want another JVM. */
    default @Nullable Backlog backlog() {
        return null;
    }
}
