package dev.rune.report.console;

import dev.rune.model.Counts;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.progress.Durations;
import dev.rune.report.Completion;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.RunSummary;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns results into text for a terminal. */
public final class Words {
    private static final int MAX_MESSAGE_CHARS = 400;
    private static final int MAX_NAMED_ITEMS = 3;
    private static final Pattern COLOUR = Pattern.compile("\\x1B\\[[\\d;]*m");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t]]");

    private Words() {}

    /** Drops colours and spells out other control characters, so that a test's text can't steer the terminal. */
    public static String printable(String text) {
        if (text.chars().noneMatch(Character::isISOControl)) {
            return text;
        }
        return CONTROL.matcher(COLOUR.matcher(text).replaceAll(""))
                .replaceAll(control ->
                        String.format("\\\\u%04x", (int) control.group().charAt(0)));
    }

    public static String oneLine(String text) {
        String start = text.substring(0, Math.min(text.length(), 10 * MAX_MESSAGE_CHARS));
        String line = printable(start.strip().replaceAll("\\s*\\R\\s*", " "));
        return line.codePointCount(0, line.length()) <= MAX_MESSAGE_CHARS
                ? line
                : line.substring(0, line.offsetByCodePoints(0, MAX_MESSAGE_CHARS)) + "...";
    }

    /** Words one or more items as in {@code a, b, c and 17 more}. */
    public static String firstFew(Collection<String> items) {
        List<String> named = new ArrayList<>(items);
        if (named.size() > MAX_NAMED_ITEMS + 1) {
            named.subList(MAX_NAMED_ITEMS, named.size()).clear();
            named.add(String.format(Locale.ROOT, "%,d more", items.size() - MAX_NAMED_ITEMS));
        }
        String last = named.remove(named.size() - 1);
        return named.isEmpty() ? last : String.join(", ", named) + " and " + last;
    }

    /** Words the counts as in {@code 412 passed, 1 failed}. */
    public static String counts(Counts counts) {
        return String.format(Locale.ROOT, "%,d passed", counts.passed())
                + unlessZero(counts.failed(), "failed")
                + unlessZero(counts.flaky(), "flaky")
                + unlessZero(counts.quarantined(), "quarantined")
                + unlessZero(counts.skipped(), "skipped")
                + unlessZero(counts.cancelled(), "not run");
    }

    public static String outcome(ExecutionSummary summary) {
        return counts(summary.counts) + (summary.completion == Completion.INCOMPLETE ? ", did not finish" : "");
    }

    /** The last line of a run. */
    public static String result(RunSummary run) {
        long modules = run.executions.stream()
                .map(summary -> summary.execution.group + ":" + summary.execution.module)
                .distinct()
                .count();
        String caveat = run.isAborted
                ? ", aborted"
                : !run.isSuccess() && run.counts.failed() == 0 ? ", but the build failed" : "";
        if (modules == 0 && run.counts.total() == 0) {
            return "Tests: none ran, " + Durations.text(run.millis) + (run.isAborted ? caveat : "");
        }
        return String.format(
                "Tests: %s in %d module%s%s, %s%s",
                counts(run.counts),
                modules,
                modules == 1 ? "" : "s",
                unlessZero(run.counts.cached(), "cached"),
                Durations.text(run.millis),
                caveat);
    }

    public static String steadyInQuarantine(String entry, int runs) {
        return printable(entry) + " has passed in all of its last " + runs + " runs, and could leave the quarantine.";
    }

    public static String fullName(TestCase test) {
        return oneLine(test.fullName());
    }

    /** A line of columns: a status, a module and the rest. */
    static String row(String status, Execution execution, String rest) {
        return String.format("%-7s %s  %s", status, printable(execution.label), rest);
    }

    /** Words a repeated test's result as in {@code failed 3 of 20 runs (15%)}. */
    static String rate(TestResult result) {
        return String.format(
                Locale.ROOT,
                "failed %,d of %,d runs (%s%%)",
                result.failedRuns(),
                result.runs(),
                BigDecimal.valueOf(Math.round(1000.0 * result.failedRuns() / result.runs()), 1)
                        .stripTrailingZeros()
                        .toPlainString());
    }

    private static String unlessZero(int count, String word) {
        return count == 0 ? "" : String.format(Locale.ROOT, ", %,d %s", count, word);
    }
}
