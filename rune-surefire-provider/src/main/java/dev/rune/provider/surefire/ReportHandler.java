package dev.rune.provider.surefire;

import dev.rune.model.output.StandardStream;

/** Hears what one of Surefire's own providers tells one of its listeners. */
public interface ReportHandler {
    ReportHandler NONE = new ReportHandler() {
        @Override
        public void report(Report report) {}

        @Override
        public void output(StandardStream stream, String text) {}
    };

    void report(Report report);

    void output(StandardStream stream, String text);
}
