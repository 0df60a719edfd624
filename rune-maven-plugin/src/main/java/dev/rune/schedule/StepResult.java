package dev.rune.schedule;

/** How an action ended. */
public enum StepResult {
    DONE,
    FAILED,
    /** The step has left tests to run, which count as part of it. */
    TESTS_READY,
    /** The steps under review must run again. */
    REDO
}
