package dev.rune.model;

/** How one attempt at a test ended. */
public enum Outcome {
    PASSED,
    /** An assertion failed. */
    FAILURE,
    /** Something other than an assertion error was thrown. */
    ERROR,
    SKIPPED,
    /** The JVM ended while the test ran. */
    CRASHED,
    /** The test was still running at a deadline. */
    TIMED_OUT,
    /** The test was found or started, but its framework gave no result. */
    NOT_RUN,
    /** The run was stopped before the test could start or end. The build fails for the stop's cause, not for this test. */
    CANCELLED;

    public boolean isRed() {
        return this != PASSED && this != SKIPPED && this != CANCELLED;
    }

    /** True if the attempt ended its JVM. Such a failure is never retried, quarantined or ignored. */
    public boolean isFatal() {
        return this == CRASHED || this == TIMED_OUT;
    }
}
