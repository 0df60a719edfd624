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
    /** The test was found or started, but its framework gave no result. */
    NOT_RUN;

    public boolean isRed() {
        return this != PASSED && this != SKIPPED;
    }
}
