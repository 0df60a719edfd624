package dev.rune.wire;

/** The messages that a test JVM gets. */
enum Command {
    RUN,
    SURVEY,
    LIST,
    NO_RERUNS,
    END,
    SEND_STACKS,
    /** Answers a failure. The test's thread waits for this, so that Maven can stop the JVM before another test starts. */
    GO_ON,
    /** Answers a JVM's last message, which Windows would discard if the JVM exited before Maven had read it. */
    FAREWELL
}
