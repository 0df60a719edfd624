package dev.rune.console;

import dev.rune.dispatch.Execution;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns results into text for a terminal. */
public final class Words {
    private static final int MAX_MESSAGE_CHARS = 300;
    private static final Pattern COLOUR = Pattern.compile("\\x1B\\[[\\d;]*m");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t]]");

    private Words() {}

    /** Drops colours and spells out other control characters, so that a test's text can't steer the terminal. */
    public static String printable(String text) {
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

    /** As in {@code 412 passed, 1 failed}. */
    public static String counts(Counts counts) {
        return String.format(Locale.ROOT, "%,d passed", counts.passed())
                + unlessZero(counts.failed(), "failed")
                + unlessZero(counts.flaky(), "flaky")
                + unlessZero(counts.skipped(), "skipped");
    }

    public static String fullName(TestCase test) {
        return oneLine(test.className() + (test.name().equals(TestCase.CLASS_LEVEL) ? " " : "#") + test.name());
    }

    static String time(long millis) {
        if (millis < 1000) {
            return millis + "ms";
        }
        return millis < 60_000
                ? String.format(Locale.ROOT, "%.1fs", millis / 1000.0)
                : String.format(Locale.ROOT, "%dm%02ds", millis / 60_000, millis / 1000 % 60);
    }

    /** A line of columns: a status, a module and the rest. */
    static String row(String status, Execution execution, String rest) {
        return String.format("%-7s %s  %s", status, printable(execution.label()), rest);
    }

    /** The test, its message, and its line in the user's code. */
    static String failure(Execution execution, TestResult result) {
        Problem problem = result.decisive().problem();
        String thrown = problem.type().substring(problem.type().lastIndexOf('.') + 1);
        boolean typeMatters = result.decisive().outcome() == Outcome.ERROR
                && !thrown.isEmpty()
                && !problem.message().isEmpty();
        String message = oneLine((typeMatters ? thrown + ": " : "") + problem.summary());
        String location = problem.location().isEmpty() ? "" : "  (" + printable(problem.location()) + ")";
        String status = result.status().isRed()
                ? result.status().word().toUpperCase(Locale.ROOT)
                : result.status().word();
        return row(status, execution, fullName(result.test()) + "  " + message + location);
    }

    private static String unlessZero(int count, String word) {
        return count == 0 ? "" : String.format(Locale.ROOT, ", %,d %s", count, word);
    }
}
