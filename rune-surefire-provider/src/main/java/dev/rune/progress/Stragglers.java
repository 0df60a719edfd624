package dev.rune.progress;

import dev.rune.model.Problem;
import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes the messages about a run that was stopped, which name the tests that had not finished. */
public final class Stragglers {
    /** A timed-out test has this text where a report has the class of an exception. */
    public static final String TIMEOUT_TYPE = "Timeout";

    public static final Problem NO_RESULT = Problem.of("The test started, but its framework reported no result for it");

    private static final int MAX_NAMES = 20;

    private Stragglers() {}

    public static List<String> lines(int finished, List<TestCase> running, List<TestCase> notStarted) {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "%,d test%s had finished, %,d running, %,d not started.",
                finished,
                finished == 1 ? "" : "s",
                running.size(),
                notStarted.size()));
        list("running      ", running, lines);
        list("not started  ", notStarted, lines);
        return lines;
    }

    private static void list(String label, List<TestCase> tests, List<String> lines) {
        tests.stream().limit(MAX_NAMES).forEach(test -> lines.add("  " + label + test.fullName()));
        if (tests.size() > MAX_NAMES) {
            lines.add(String.format(Locale.ROOT, "  %sand %,d more", label, tests.size() - MAX_NAMES));
        }
    }

    public static String testTimedOut(long limit) {
        return "Still running after " + Durations.text(limit) + " (rune.testTimeout)";
    }

    public static String runTimedOut(long limit, String setting) {
        return "The module's tests timed out after " + Durations.text(limit) + " (" + setting + ")";
    }
}
