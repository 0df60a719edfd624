package dev.rune.wire;

/** The messages that a test JVM sends. Each is its ordinal, then its fields. */
enum Message {
    SUITE_STARTED,
    SUITE_FINISHED,
    TEST_STARTED,
    TEST_FINISHED,
    OUTPUT,
    BATCH_FINISHED,
    JVM_FINISHED
}
