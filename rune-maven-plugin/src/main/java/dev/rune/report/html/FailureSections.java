package dev.rune.report.html;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.report.Cause;
import dev.rune.report.Failure;
import dev.rune.report.RunSummary;
import dev.rune.report.console.Detail;
import dev.rune.report.console.FailureText;
import dev.rune.report.console.Headline;
import dev.rune.report.failure.PublishedFiles;
import dev.rune.report.failure.TextLine;
import dev.rune.report.failure.Visible;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The page's sections on what went wrong. Their length is bounded, so that a run of any size gives a page that opens. */
final class FailureSections {
    private static final int MAX_LISTED = 1000;
    private static final int MAX_DETAILED = 100;
    private static final int MAX_TRACE_CHARS = 50_000;
    private static final int SHOWN_AT_FIRST = 10;
    private static final int OPEN_AT_FIRST = 3;

    private final Html html;
    private final FailureText text = new FailureText(Visible.UNICODE, Detail.PAGE);
    private int namesLeft = MAX_LISTED;

    FailureSections(Html html) {
        this.html = html;
    }

    void write(RunSummary run) throws IOException {
        writeSection("Problems", run.problems.size(), run.problems, (problem, index) -> {
            List<TextLine> lines = text.of(problem);
            start(lines.get(0).text, "red", index < OPEN_AT_FIRST);
            writeLines(lines.subList(1, lines.size()));
        });
        List<Cause> causes = run.causes.stream()
                .filter(cause -> cause.first().result.failsBuild())
                .collect(toList());
        writeSection(
                "Failures",
                causes.stream().mapToInt(cause -> cause.failures.size()).sum(),
                causes,
                this::writeCause);
        writeExcused("Flaky tests", run.failures(result -> result.status() == Status.FLAKY));
        writeExcused("Quarantined failures", run.failures(TestResult::failsInQuarantine));
    }

    private void writeExcused(String title, List<Failure> failures) throws IOException {
        writeSection(title, failures.size(), failures, (failure, index) -> writeCause(Cause.of(failure), index));
    }

    private <T> void writeSection(String title, int count, List<T> items, Item<T> item) throws IOException {
        if (items.isEmpty()) {
            return;
        }
        html.element("h2", String.format(Locale.ROOT, "%s (%,d)", title, count));
        for (int i = 0; i < Math.min(items.size(), MAX_LISTED); i++) {
            if (i == SHOWN_AT_FIRST) {
                start(String.format(Locale.ROOT, "%,d more", items.size() - i), "", false);
            }
            item.write(items.get(i), i);
            html.end().newLine();
        }
        writeRest(items.size() - MAX_LISTED);
        if (items.size() > SHOWN_AT_FIRST) {
            html.end();
        }
    }

    private void writeCause(Cause cause, int index) throws IOException {
        Failure first = cause.first();
        boolean fails = first.result.failsBuild();
        start(Headline.of(cause, Visible.UNICODE), fails ? "red" : "amber", fails && index < OPEN_AT_FIRST);
        if (index < MAX_DETAILED) {
            List<TextLine> lines = text.of(cause);
            writeLines(lines.subList(1, lines.size() - 1));
        }
        writeCommandAndFiles(first);
        String trace = first.result.decisive().problem.trace();
        if (index < MAX_DETAILED && !trace.isEmpty()) {
            start("The whole trace", "", false);
            int half = MAX_TRACE_CHARS / 2;
            String shown = trace.length() <= 2 * half
                    ? trace
                    : Visible.cut(trace, half) + trace.substring(trace.length() - half);
            writeLines(shown.lines().map(TextLine::plain).collect(toList()));
            html.end();
        }
        if (cause.failures.size() > 1) {
            writeOthers(cause.failures.subList(1, cause.failures.size()));
        }
    }

    private void writeOthers(List<Failure> others) throws IOException {
        start(String.format(Locale.ROOT, "%,d more with this cause", others.size()), "", false);
        int listed = Math.min(others.size(), namesLeft);
        namesLeft -= listed;
        for (Failure other : others.subList(0, listed)) {
            html.element("div", new Headline(other, Visible.UNICODE).alone());
            writeCommandAndFiles(other);
        }
        writeRest(others.size() - listed);
        html.end();
    }

    private void start(String summary, String style, boolean isOpen) {
        html.start("details", isOpen ? new String[] {"open", ""} : new String[0])
                .element("summary", summary, "class", style);
    }

    private void writeLines(List<TextLine> lines) {
        html.start("pre");
        for (TextLine line : lines) {
            if (line.style == TextLine.Style.PLAIN) {
                html.text(line.text);
            } else {
                html.element("span", line.text, "class", line.style.name().toLowerCase(Locale.ROOT));
            }
            html.newLine();
        }
        html.end();
    }

    private void writeCommandAndFiles(Failure failure) throws IOException {
        html.element("pre", failure.rerun(), "class", "command").newLine();
        for (Path file : PublishedFiles.of(failure.result.decisive(), failure.execution.valueFiles.root)) {
            html.start("div")
                    .text("Attached: ")
                    .link(String.valueOf(file.getFileName()), file)
                    .end();
        }
    }

    private void writeRest(int count) {
        if (count > 0) {
            html.element(
                    "p",
                    String.format(Locale.ROOT, "... and %,d more, in the list of tests and the XML reports.", count));
        }
    }

    /** Writes one item, and leaves its {@code details} open. */
    private interface Item<T> {
        void write(T item, int index) throws IOException;
    }
}
