package dev.rune.worker;

/** Why Surefire is called. */
enum Purpose {
    /** As the user configured it. */
    WHOLE_RUN,
    /** The first JVM under {@code rune.schedule=classes}. Surefire checks and logs as for a whole run. */
    FIRST_SHARE,
    /** One JVM for tests that Rune chooses: a share, what a lost JVM left, a last retry, or what failed last time. */
    FOLLOW_UP,
    /** A follow-up that leaves no trace, in coverage either: the search for a polluter, or a listing. */
    REPLAY;

    /** True if the call stands for the user's execution, and is not an extra one. */
    boolean isUsersOwn() {
        return this == WHOLE_RUN || this == FIRST_SHARE;
    }
}
