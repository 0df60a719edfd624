package dev.rune.schedule;

/** Something that the scheduler wants done for a module. */
public final class Action {
    /** What to do. Steps, tests, added JVMs and reviews are reported back, while the other types end a module at once. */
    public enum Type {
        RUN_STEP,
        RUN_TESTS,
        /** Starts one more JVM for tests that are running. */
        ADD_JVM,
        /** Checks whether the steps that ran ahead of earlier modules still hold, once those modules have ended. */
        REVIEW_AFTER_OTHER_MODULES,
        /** Checks whether the steps that ran ahead of the module's own tests still hold, once those tests have ended. */
        REVIEW_AFTER_OWN_TESTS,
        SUCCEED,
        FAIL,
        SKIP
    }

    public final Type type;
    public final int module;
    /** The step to run, that left the tests, that failed, or the first to review. */
    public final int step;

    /** True if a module that stock Maven would have ended first is still open. */
    public final boolean isAheadOfOtherModules;

    public final boolean isAheadOfOwnTests;
    /** True for a step that had to wait for tests, and kept all that follows it waiting too. */
    public final boolean wasHeldBack;

    Action(
            Type type,
            int module,
            int step,
            boolean isAheadOfOtherModules,
            boolean isAheadOfOwnTests,
            boolean wasHeldBack) {
        this.wasHeldBack = wasHeldBack;
        this.type = type;
        this.module = module;
        this.step = step;
        this.isAheadOfOtherModules = isAheadOfOtherModules;
        this.isAheadOfOwnTests = isAheadOfOwnTests;
    }

    public boolean isReview() {
        return type == Type.REVIEW_AFTER_OTHER_MODULES || type == Type.REVIEW_AFTER_OWN_TESTS;
    }

    public boolean endsModule() {
        return type == Type.SUCCEED || type == Type.FAIL || type == Type.SKIP;
    }
}
