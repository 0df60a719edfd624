package dev.rune.dispatch;

/** How an execution ended, apart from its tests' results. */
public enum Completion {
    COMPLETE,
    /** Complete, but with more flaky tests than are allowed. */
    TOO_FLAKY,
    /** A test, a JVM or a report was lost, so the counts may not tell all. */
    INCOMPLETE,
    /** Stopped because a test failed elsewhere. */
    CANCELLED
}
