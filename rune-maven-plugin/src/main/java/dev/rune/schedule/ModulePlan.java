package dev.rune.schedule;

/** A module as the scheduler sees it. It is asked only between the module's steps, except for {@link #isStopped}. */
public interface ModulePlan {
    /** May grow, because a module's first step is what finds its goals. */
    int stepCount();

    /** First asked in step order, once each step before has run or been put off. The answer must not change. */
    StepKind kind(int step);

    /** True if later modules must wait for this one's end, not only for its packaging. */
    boolean holdsBackLaterModules();

    /** True once the build has halted, or a failure upstream has banned the module. */
    boolean isStopped();
}
