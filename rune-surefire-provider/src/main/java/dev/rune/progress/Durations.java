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
}
