package dev.rune.worker;

/** Why Surefire is called. */
enum Purpose {
    /** As the user configured it. */
    WHOLE_RUN,
    /** One JVM for tests that Rune chooses: the rest after a lost JVM, a last retry, or those that failed last time. */
    FOLLOW_UP,
    /** A follow-up that leaves no trace, in coverage either. */
    REPLAY
}
