package dev.rune.schedule;

/** Something that the scheduler wants done for a module. */
public final class Action {
    /** The first three run on other threads. They and a review are reported back. The others end a module, at once. */
    public enum Type {
        RUN_STEP,
        RUN_TESTS,
        /** One more JVM for tests that are running. */
        ADD_JVM,
        /** The earlier modules have ended. Do the steps that ran ahead of them, from this one on, still hold? */
        REVIEW_AFTER_OTHER_MODULES,
        /** The same for the steps that ran ahead of the module's own tests. */
        REVIEW_AFTER_OWN_TESTS,
        SUCCEED,
        FAIL,
        SKIP
    }

    private final Type type;
    private final int module;
    private final int step;
    private final boolean aheadOfOtherModules;
    private final boolean aheadOfOwnTests;
    private final boolean heldBack;

    Action(Type type, int module, int step, boolean aheadOfOtherModules, boolean aheadOfOwnTests, boolean heldBack) {
        this.heldBack = heldBack;
        this.type = type;
        this.module = module;
        this.step = step;
        this.aheadOfOtherModules = aheadOfOtherModules;
        this.aheadOfOwnTests = aheadOfOwnTests;
    }

    public Type type() {
        return type;
    }

    public int module() {
        return module;
    }

    /** The step to run, that left the tests, that failed, or the first to review. */
    public int step() {
        return step;
    }

    /** True if a module that stock Maven would have ended first is still open. */
    public boolean isAheadOfOtherModules() {
        return aheadOfOtherModules;
    }

    public boolean isAheadOfOwnTests() {
        return aheadOfOwnTests;
    }

    /** True for a step that had to wait for tests, and kept all that follows it waiting too. */
    public boolean wasHeldBack() {
        return heldBack;
    }

    public boolean isReview() {
        return type == Type.REVIEW_AFTER_OTHER_MODULES || type == Type.REVIEW_AFTER_OWN_TESTS;
    }

    public boolean endsModule() {
        return type == Type.SUCCEED || type == Type.FAIL || type == Type.SKIP;
    }
}
