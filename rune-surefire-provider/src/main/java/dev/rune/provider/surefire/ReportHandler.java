package dev.rune.provider.surefire;

import dev.rune.model.StandardStream;

/** Hears what one of Surefire's own providers tells one of its listeners. */
public interface ReportHandler {
    void report(Report report);

    void output(StandardStream stream, String text);
}
