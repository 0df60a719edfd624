package dev.rune.model;

/** How one attempt at a test ended. */
public enum Outcome {
    PASSED,
    /** An assertion failed. */
    FAILURE,
    /** Anything else was thrown. */
    ERROR,
    SKIPPED,
    /** The JVM ended while the test ran. */
    CRASHED,
    /** The test was still running at a deadline. */
    TIMED_OUT,
    /** The test was found or started, but its framework gave no result. */
    NOT_RUN,
    /** The run was stopped before the test could start or end. The reason for the stop is what fails the build. */
    CANCELLED;

    public boolean isRed() {
        return this != PASSED && this != SKIPPED && this != CANCELLED;
    }

    /** True if the attempt cost its JVM. Nothing excuses that, and it is not retried. */
    public boolean isFatal() {
        return this == CRASHED || this == TIMED_OUT;
    }
}
