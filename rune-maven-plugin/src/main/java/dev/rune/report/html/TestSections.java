package dev.rune.report.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Counts;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.progress.Durations;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.RunSummary;
import dev.rune.report.console.Headline;
import dev.rune.report.console.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The page's sections on all tests. */
final class TestSections {
    private static final int SLOWEST = 20;

    /** With no more tests than this, every class is open at first. */
    private static final int FEW_TESTS = 50;

    private static final int STATUS_COLUMNS = "quarantined ".length();

    private final RunSummary run;
    private final Html html;

    TestSections(RunSummary run, Html html) {
        this.run = run;
        this.html = html;
    }

    /**
     * Lists every test. A class's tests are lines of one text, which a browser opens at once however many there are,
     * and which can be read where a CI server forbids scripts.
     */
    void writeAll() {
        if (run.executions.isEmpty()) {
            return;
        }
        html.element("h2", String.format(Locale.ROOT, "Tests (%,d)", run.counts.total()));
        String hint = "Search by name, module, status or reason";
        html.empty("input", "id", "search", "type", "search", "placeholder", hint, "aria-label", hint, "hidden", "");
        html.start("div", "id", "found", "aria-live", "polite").end().start("div", "id", "tests");
        for (ExecutionSummary summary : run.executions) {
            summary.suites.stream()
                    .flatMap(suite -> suite.results().stream())
                    .collect(groupingBy(result -> result.test.className, TreeMap::new, toList()))
                    .forEach((className, results) -> writeClass(summary.execution, className, results));
        }
        html.end();
    }

    void writeModulesAndSlowTests() {
        if (run.executions.isEmpty()) {
            return;
        }
        html.element("h2", "Slowest tests").table("Module", "Test", "Time");
        run.executions.stream()
                .flatMap(summary -> summary.suites.stream()
                        .flatMap(suite -> suite.results().stream())
                        .map(result -> Map.entry(summary.execution, result)))
                .sorted(Comparator.<Map.Entry<Execution, TestResult>>comparingLong(
                                entry -> entry.getValue().millis())
                        .reversed())
                .limit(SLOWEST)
                .forEach(slow -> html.row(
                        "",
                        slow.getKey().label,
                        Words.fullName(slow.getValue().test),
                        Durations.text(slow.getValue().millis())));
        html.end().element("h2", "Modules").table("Module", "Tests", "Time");
        run.executions.forEach(summary -> html.row(
                summary.isRed() ? "red" : "",
                summary.execution.label,
                Words.outcome(summary) + (summary.isCached() ? ", cached" : ""),
                Durations.text(summary.millis)));
        html.end();
    }

    private void writeClass(Execution execution, String className, List<TestResult> results) {
        Counts counts = Counts.of(results);
        html.start("details", run.counts.total() <= FEW_TESTS ? new String[] {"open", ""} : new String[0]);
        html.start("summary", "class", counts.failed() > 0 ? "red" : "", "data-module", execution.label)
                .text(execution.label + "  " + className + "  ")
                .element("span", Words.counts(counts), "class", "faint")
                .end();
        html.start("pre");
        results.forEach(result -> html.text(lineOf(result)).newLine());
        html.end().end().newLine();
    }

    private static String lineOf(TestResult result) {
        Status status = result.status();
        String word = result.failsInQuarantine() ? "quarantined" : status.word();
        String reason = status == Status.SKIPPED || status == Status.CANCELLED
                ? result.decisive().problem.message()
                : "";
        return word + " ".repeat(STATUS_COLUMNS - word.length()) + result.test.fullName()
                + Headline.displayName(result.test) + "  " + Durations.text(result.millis())
                + (reason.isEmpty() ? "" : "  " + Words.oneLine(reason));
    }
}
