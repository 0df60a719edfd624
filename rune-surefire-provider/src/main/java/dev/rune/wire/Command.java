package dev.rune.wire;

/** The messages that a test JVM gets. */
enum Command {
    RUN,
    SURVEY,
    LIST,
    NO_RERUNS,
    END,
    SEND_STACKS,
    /** Answers a failure. Until then the test's thread waits, so that a stop leaves no further test time to start. */
    GO_ON,
    /** Answers a JVM's last message. Windows would discard that, if it were still unread when the JVM exits. */
    FAREWELL
}
