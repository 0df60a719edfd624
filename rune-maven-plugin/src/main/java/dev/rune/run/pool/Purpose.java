package dev.rune.run.pool;

/** What a lease is for. */
public enum Purpose {
    /** The lease runs the execution as the user configured it. */
    WHOLE_RUN,
    /** The lease is for the first JVM under {@code rune.schedule=classes}. Surefire checks and logs as for a whole run. */
    FIRST_SHARE,
    /** The lease is one JVM for tests that Rune chooses: a share, a lost JVM's rest, a last retry, or past failures. */
    FOLLOW_UP,
    /** The lease searches for a polluter or lists tests. It leaves no trace, not even in coverage. */
    REPLAY;

    /** True if the lease stands for the user's execution, and is not an extra one. */
    public boolean isUsersOwn() {
        return this == WHOLE_RUN || this == FIRST_SHARE;
    }
}
