package dev.rune.wire;

/** The causes of an early end that a test JVM can report itself. */
public enum Death {
    EXIT,
    SIGNAL,
    /** Something was thrown past the test framework. */
    THROWN
}
