package dev.rune.model;

import java.util.Locale;

/** The verdict on a test, over all its attempts. */
public enum Status {
    PASSED,
    FAILED,
    SKIPPED,
    FLAKY,
    CRASHED,
    TIMED_OUT,
    NOT_RUN,
    CANCELLED;

    public boolean isRed() {
        return this != PASSED && this != SKIPPED && this != FLAKY && this != CANCELLED;
    }

    /** The word used in the event stream and on the console. */
    public String word() {
        return (this == CANCELLED ? NOT_RUN : this)
                .name()
                .toLowerCase(Locale.ROOT)
                .replace('_', '-');
    }
}
