package dev.rune.report.console;

import static java.util.stream.Collectors.toList;

import dev.rune.report.Cause;
import dev.rune.report.RunSummary;
import dev.rune.report.failure.TextLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The end of a red build: its problems, each cause of its failures once, and the totals. */
public final class LastScreen {
    /** No more causes or problems than this are told in detail, as more would only bury the first. */
    static final int MAX_DETAILED = 50;

    /** Under -q, no more than this many are named at all. */
    private static final int MAX_NAMED = 200;

    private static final int MAX_DETAILED_AT_SITE = 5;

    /** This many rows are kept for the headlines of causes that get no details. */
    private static final int ROWS_FOR_HEADLINES = 6;

    private final RunSummary run;
    private final ConsoleStyle style;
    private final int count;

    private LastScreen(RunSummary run, ConsoleStyle style) {
        this.run = run;
        this.style = style;
        count = run.problems.size() + run.causes.size();
    }

    static List<TextLine> of(RunSummary run, ConsoleStyle style) throws IOException {
        LastScreen screen = new LastScreen(run, style);
        List<TextLine> end = new ArrayList<>();
        boolean quiet = style.is(ConsoleStyle.Trait.QUIET);
        if (!quiet && style.is(ConsoleStyle.Trait.MAY_RERUN_FAILED) && run.counts.failed() > 1) {
            end.add(heading("Add -Drune.failed to the next build to run only what failed."));
        }
        end.add(heading(Words.result(run)));
        List<TextLine> lines = quiet ? screen.all() : screen.fitted(style.rows() - 1 - style.rowsOf(end));
        if (!quiet) {
            lines.add(0, heading(""));
        }
        lines.addAll(end);
        return lines;
    }

    /** Returns the problems and causes alone, in as much detail as fits into the rows. */
    public static List<String> failures(RunSummary run, ConsoleStyle style, int rows) throws IOException {
        return new LastScreen(run, style).fitted(rows).stream().map(style::text).collect(toList());
    }

    /** True unless several causes at the same place have been told already. */
    static boolean deservesDetails(Cause cause) {
        return cause.earlierAtSite < MAX_DETAILED_AT_SITE;
    }

    /** Under -q nothing else has told of the failures, so all are told here, except what a compiler has logged itself. */
    private List<TextLine> all() throws IOException {
        List<TextLine> lines = new ArrayList<>();
        int told = 0;
        for (int index = 0; index < count; index++) {
            boolean isProblem = index < run.problems.size();
            if ((isProblem && run.problems.get(index).isLogged) || ++told > MAX_NAMED) {
                continue;
            }
            if (isProblem) {
                lines.addAll(details(index, Detail.PAGE));
            } else {
                lines.addAll(
                        told <= MAX_DETAILED && deservesDetails(cause(index))
                                ? details(index, Detail.QUIET)
                                : List.of(headline(index)));
            }
        }
        if (told > MAX_NAMED) {
            lines.add(more(told - MAX_NAMED, "in the reports"));
        }
        return lines;
    }

    /** Gives as much detail as fits. If the least is too much for all, the later causes get a line each. */
    private List<TextLine> fitted(int rows) throws IOException {
        for (Detail detail : count > rows ? List.<Detail>of() : List.of(Detail.LARGE, Detail.MEDIUM, Detail.SMALL)) {
            List<TextLine> lines = new ArrayList<>();
            for (int index = 0; index < count; index++) {
                lines.addAll(details(index, detail));
            }
            if (style.rowsOf(lines) <= rows) {
                return lines;
            }
        }
        List<TextLine> lines = count == 0 ? new ArrayList<>() : details(0, Detail.MEDIUM);
        if (count > 0 && style.rowsOf(lines) > rows - Math.min(count - 1, ROWS_FOR_HEADLINES)) {
            lines = details(0, Detail.SMALL);
        }
        List<TextLine> rest = new ArrayList<>();
        int next = 1;
        for (; next < count; next++) {
            TextLine headline = headline(next);
            if (style.rowsOf(lines) + style.rowsOf(rest) + style.rowsOf(List.of(headline)) + (next + 1 < count ? 1 : 0)
                    > rows) {
                break;
            }
            rest.add(headline);
        }
        // Room that is left over turns headlines into details.
        for (int index = 1; next == count && !rest.isEmpty(); index++) {
            List<TextLine> details = details(index, Detail.SMALL);
            if (style.rowsOf(lines) + style.rowsOf(details) + style.rowsOf(rest.subList(1, rest.size())) > rows) {
                break;
            }
            lines.addAll(details);
            rest.remove(0);
        }
        lines.addAll(rest);
        if (next < count) {
            lines.add(more(count - next, "above and in the reports"));
        }
        return lines;
    }

    private List<TextLine> details(int index, Detail detail) throws IOException {
        FailureText text = new FailureText(style.visible(), detail);
        return index < run.problems.size() ? text.of(run.problems.get(index)) : text.of(cause(index));
    }

    private TextLine headline(int index) {
        if (index < run.problems.size()) {
            return heading(new FailureText(style.visible(), Detail.SMALL).heading(run.problems.get(index)));
        }
        return heading(Headline.of(cause(index), style.visible()));
    }

    private Cause cause(int index) {
        return run.causes.get(index - run.problems.size());
    }

    private static TextLine more(int causes, String where) {
        return heading("... and " + TextLine.count(causes, "more cause") + ", " + where + ".");
    }

    private static TextLine heading(String text) {
        return new TextLine(TextLine.Style.HEADING, text);
    }
}
