package dev.rune.report.console;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Counts;
import dev.rune.progress.Durations;
import dev.rune.report.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Words a build's progress, as bars for a terminal or as one line for a log. */
final class StatusLines {
    private static final int MAX_RUNNING_LINES = 4;
    /** The screen needs this many rows for each status line, so that enough are left for the log. */
    private static final int ROWS_PER_LINE = 4;

    private static final int MAX_BAR_COLUMNS = 24;
    private static final String INDENT = " ".repeat("building  ".length());
    private static final int NARROW_COLUMNS = 70;

    private final Progress progress;
    private final Counts counts;
    private final List<Progress.Running> running;

    /** The running tests come with the oldest first. */
    StatusLines(Progress progress, Counts counts, List<Progress.Running> tests) {
        this.progress = progress;
        this.counts = counts;
        running = new ArrayList<>(tests);
        // A module without a running test is listed itself, as it is starting its JVM or setting up a class.
        progress.testing.running.stream()
                .filter(module -> tests.stream().noneMatch(test -> test.module.equals(module.module)))
                .forEach(running::add);
    }

    /** Returns the lines to draw. Their number depends only on the screen's size, so that the log above does not jump. */
    List<String> on(Screen screen) {
        int height = Math.min(2 + MAX_RUNNING_LINES, screen.rows() / ROWS_PER_LINE);
        if (height < 2) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        lines.add(bar(screen, "building", progress.building, "36", list(progress.building.running), ""));
        lines.add(bar(
                screen,
                "testing",
                progress.testing,
                counts.failed() > 0 ? "31" : "32",
                Words.counts(counts),
                timeLeft("  ")));
        String indent = screen.columns() < NARROW_COLUMNS ? "  " : INDENT;
        for (int i = 0; lines.size() < height; i++) {
            String more = lines.size() == height - 1 && running.size() > i + 1 ? "  +" + (running.size() - i - 1) : "";
            lines.add(
                    i >= running.size()
                            ? ""
                            : fit(
                                    indent + name(running.get(i)),
                                    "  " + Durations.rounded(running.get(i).millis) + more,
                                    screen.columns()));
        }
        return lines;
    }

    String heartbeat() {
        String now = list(Stream.concat(running.stream(), progress.building.running.stream())
                .collect(toList()));
        return String.format(
                Locale.ROOT,
                "%-7s %d/%d built, %d/%d tested, %s%s%s",
                "running",
                progress.building.done,
                progress.building.total,
                progress.testing.done,
                progress.testing.total,
                Words.counts(counts),
                timeLeft(", "),
                now.isEmpty() ? "" : ": " + now);
    }

    private String bar(Screen screen, String label, Progress.Part part, String colour, String text, String tail) {
        int width = Math.max(0, Math.min(MAX_BAR_COLUMNS, (screen.columns() - 32) / 3));
        int filled = part.total == 0 ? 0 : width * part.done / part.total;
        String done = (screen.hasUnicode() ? "\u2588" : "#").repeat(filled);
        String left = (screen.hasUnicode() ? "\u2591" : "-").repeat(width - filled);
        int digits = 1 + 2 * Integer.toString(progress.building.total).length();
        String start = String.format(
                "%-10s%s%s%" + digits + "s  ",
                label,
                done + left,
                width == 0 ? "" : "  ",
                part.done + "/" + part.total);
        String line =
                fit(start + text, screen.columns() - start.length() > 2 * tail.length() ? tail : "", screen.columns());
        return screen.hasColour() && filled > 0
                ? line.replaceFirst(done, "\033[" + colour + "m" + done + "\033[0m")
                : line;
    }

    private String timeLeft(String separator) {
        return progress.millisLeft < 1000 ? "" : separator + "~" + Durations.rounded(progress.millisLeft) + " left";
    }

    private static String list(List<Progress.Running> all) {
        return all.isEmpty()
                ? ""
                : Words.firstFew(all.stream()
                        .map(each -> name(each) + " " + Durations.rounded(each.millis))
                        .collect(toList()));
    }

    private static String name(Progress.Running running) {
        return Words.oneLine(running.module + "  " + running.what).replace('\t', ' ');
    }

    /** Cuts the text to fit before its tail. The last column stays empty, since some terminals would wrap there. */
    private static String fit(String text, String tail, int columns) {
        int room = Math.max(3, columns - 1 - tail.length());
        return (text.codePointCount(0, text.length()) <= room
                        ? text
                        : text.substring(0, text.offsetByCodePoints(0, room - 3)) + "...")
                + tail;
    }
}
