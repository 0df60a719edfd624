package dev.rune.wire;

/** How a test JVM knows that it is about to end early. */
public enum Death {
    EXIT,
    SIGNAL,
    /** Something was thrown past the test framework. */
    THROWN
}
