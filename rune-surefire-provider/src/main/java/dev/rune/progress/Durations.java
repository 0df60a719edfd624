package dev.rune.progress;

import java.util.Locale;

/** Writes lengths of time for people. */
public final class Durations {
    private Durations() {}

    public static String text(long millis) {
        if (millis < 1000) {
            return millis + "ms";
        }
        return millis < 60_000
                ? String.format(Locale.ROOT, "%.1fs", millis / 1000.0)
                : String.format(Locale.ROOT, "%dm%02ds", millis / 60_000, millis / 1000 % 60);
    }

    /** Formats a time in whole seconds, for a forecast or a running clock. */
    public static String rounded(long millis) {
        long seconds = Math.round(millis / 1000.0);
        return seconds < 60 ? seconds + "s" : text(1000 * seconds);
    }
}
