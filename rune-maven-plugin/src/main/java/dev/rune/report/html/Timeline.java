package dev.rune.report.html;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;

import dev.rune.progress.Durations;
import dev.rune.report.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** Draws goals and test JVMs over time, in as many rows as ran at once. */
final class Timeline {
    /** A span with a smaller share of the width is not drawn, as it would be less than a pixel wide. */
    private static final double LEAST_SHARE = 0.0005;
    /** A goal that waited for less than this is not shown as held back, since so short a wait is chance. */
    private static final long LEAST_WAIT_MILLIS = 100;

    private static final int MAX_TICKS = 10;
    private static final int MAX_ROWS_IN_TABLE = 10;

    private final List<Span> spans;
    private final Set<Span> critical;
    private final long start;
    private final long length;

    /** There must be at least one span. */
    Timeline(List<Span> all) {
        spans = all.stream().sorted(comparingLong(span -> span.start)).collect(toList());
        critical = CriticalPath.of(spans);
        start = spans.get(0).start;
        length = Math.max(1, spans.stream().mapToLong(span -> span.end).max().orElseThrow() - start);
    }

    void writeTo(Html html) {
        html.element("h2", "Timeline").start("p", "class", "legend");
        html.element("span", "goal", "class", "goal").element("span", "test JVM", "class", "jvm");
        html.element("span", "critical path", "class", "critical")
                .element("span", "held back overlap", "class", "held")
                .end();
        html.start("div", "class", "scroll").start("div", "class", "timeline");
        writeAxis(html);
        writeBand(html, Span.Kind.GOAL, "Build");
        writeBand(html, Span.Kind.JVM, "Test JVMs");
        html.end().end();
        writeTable(html, "The longest parts of the critical path", "Took", critical::contains, Span::millis);
        writeTable(html, "Goals that held back overlap", "Waited for tests", Timeline::heldBack, each -> each.heldBack);
    }

    private void writeAxis(Html html) {
        long step = LongStream.of(
                        100, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000, 120_000, 300_000, 600_000, 1_800_000)
                .filter(each -> length / each < MAX_TICKS)
                .findFirst()
                .orElse(length / MAX_TICKS);
        html.start("div", "class", "axis");
        for (long time = 0; time + step / 2 < length; time += step) {
            html.element(
                    "span",
                    step < 1000 ? Durations.text(time) : Durations.rounded(time),
                    "style",
                    "left:" + percent(time));
        }
        html.end();
    }

    private void writeBand(Html html, Span.Kind kind, String title) {
        List<List<Span>> rows = new ArrayList<>();
        for (Span span : spans) {
            if (span.kind == kind && (span.millis() >= LEAST_SHARE * length || heldBack(span))) {
                rowFor(span, rows).add(span);
            }
        }
        if (!rows.isEmpty()) {
            html.element("h4", title);
        }
        for (List<Span> row : rows) {
            html.start("div", "class", "row");
            row.forEach(span -> writeBar(html, span));
            html.end();
        }
    }

    private static List<Span> rowFor(Span span, List<List<Span>> rows) {
        for (List<Span> row : rows) {
            if (row.get(row.size() - 1).end <= span.start) {
                return row;
            }
        }
        rows.add(new ArrayList<>());
        return rows.get(rows.size() - 1);
    }

    private void writeBar(Html html, Span span) {
        String style = (span.kind == Span.Kind.JVM ? "jvm" : "goal")
                + (critical.contains(span) ? " critical" : "")
                + (heldBack(span) ? " held" : "");
        String title = span.module + "  " + span.name + "  " + Durations.text(span.millis())
                + (heldBack(span) ? ", after waiting " + Durations.text(span.heldBack) + " for tests" : "");
        html.element(
                "span",
                span.module + (span.kind == Span.Kind.JVM ? "" : " " + span.name),
                "class",
                style,
                "title",
                title,
                "style",
                "left:" + percent(span.start - start) + ";width:" + percent(span.millis()));
    }

    private void writeTable(
            Html html, String title, String column, Predicate<Span> chosen, ToLongFunction<Span> millis) {
        List<Span> longest = spans.stream()
                .filter(chosen)
                .sorted(comparingLong(millis).reversed())
                .limit(MAX_ROWS_IN_TABLE)
                .sorted(comparingLong(each -> each.start))
                .collect(toList());
        if (!longest.isEmpty()) {
            html.element("h3", title).table("Module", "What", "From", column);
            longest.forEach(span -> html.row(
                    "",
                    span.module,
                    (span.kind == Span.Kind.JVM ? "test JVM: " : "") + span.name,
                    Durations.text(span.start - start),
                    Durations.text(millis.applyAsLong(span))));
            html.end();
        }
    }

    private static boolean heldBack(Span span) {
        return span.heldBack >= LEAST_WAIT_MILLIS;
    }

    private String percent(long millis) {
        return String.format(Locale.ROOT, "%.3f%%", 100.0 * millis / length);
    }
}
