package dev.rune.report;

/** How an execution ended, apart from its tests' results. */
public enum Completion {
    COMPLETE,
    /** All tests have run, but more of them are flaky than is allowed. */
    TOO_FLAKY,
    /** A test, a JVM or a report was lost, so the counts may not tell all. */
    INCOMPLETE,
    /** The execution was stopped because of a failure elsewhere. */
    CANCELLED
}
