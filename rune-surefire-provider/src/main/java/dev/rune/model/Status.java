package dev.rune.model;

import java.util.Locale;

/** The verdict on a test, over all its attempts. */
public enum Status {
    PASSED,
    FAILED,
    SKIPPED,
    FLAKY,
    CRASHED,
    NOT_RUN;

    public boolean isRed() {
        return this != PASSED && this != SKIPPED && this != FLAKY;
    }

    /** The word used in the event stream and on the console. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
