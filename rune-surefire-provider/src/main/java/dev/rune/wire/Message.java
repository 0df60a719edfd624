package dev.rune.wire;

/** The messages that a test JVM sends. Each is its ordinal, then its fields. */
enum Message {
    SURVEYED,
    PLANNED,
    SUITE_STARTED,
    SUITE_FINISHED,
    STEP_STARTED,
    STEP_FINISHED,
    TEST_STARTED,
    TEST_FINISHED,
    OUTPUT,
    STACKS,
    DYING,
    THREAD_LEAKED,
    PROCESSES_APPEARED,
    RERUNS_ASKED,
    BATCH_FINISHED,
    JVM_FINISHED
}
