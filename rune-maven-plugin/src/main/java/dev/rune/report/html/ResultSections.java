package dev.rune.report.html;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.progress.Durations;
import dev.rune.report.Execution;
import dev.rune.report.RunSummary;
import dev.rune.report.console.FailureDetails;
import dev.rune.report.console.Words;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The page's sections on tests. Their length is bounded, so that a run of any size gives a page that opens. */
final class ResultSections {
    private static final int MAX_LISTED = 1000;
    private static final int MAX_DETAILED = 100;
    private static final int SHOWN_AT_FIRST = 10;
    private static final int OPEN_AT_FIRST = 3;
    private static final int SLOWEST = 20;

    private final RunSummary run;
    private final Html html;

    ResultSections(RunSummary run, Html html) {
        this.run = run;
        this.html = html;
    }

    void writeProblems() throws IOException {
        writeProblems("Failures", TestResult::failsBuild);
        writeProblems("Flaky tests", result -> result.status() == Status.FLAKY);
        writeProblems("Quarantined failures", result -> result.status().isRed() && !result.failsBuild());
    }

    void writeModulesAndSlowTests() {
        if (run.executions.isEmpty()) {
            return;
        }
        html.element("h2", "Slowest tests").table("Module", "Test", "Time");
        results()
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

    private void writeProblems(String title, Predicate<TestResult> chosen) throws IOException {
        List<Map.Entry<Execution, TestResult>> all =
                results().filter(entry -> chosen.test(entry.getValue())).collect(toList());
        if (all.isEmpty()) {
            return;
        }
        html.element("h2", String.format(Locale.ROOT, "%s (%,d)", title, all.size()));
        for (int i = 0; i < Math.min(all.size(), MAX_LISTED); i++) {
            Execution execution = all.get(i).getKey();
            TestResult result = all.get(i).getValue();
            if (i == SHOWN_AT_FIRST) {
                html.start("details").element("summary", String.format(Locale.ROOT, "%,d more", all.size() - i));
            }
            if (i < OPEN_AT_FIRST && result.failsBuild()) {
                html.start("details", "open", "");
            } else {
                html.start("details");
            }
            html.element("summary", Words.failure(execution, result), "class", result.failsBuild() ? "red" : "amber");
            if (i < MAX_DETAILED) {
                html.element("pre", String.join("\n", FailureDetails.of(result.decisive(), true)));
            }
            html.element("pre", execution.rerun.of(result.test), "class", "command")
                    .end();
        }
        if (all.size() > MAX_LISTED) {
            html.element(
                    "p", String.format(Locale.ROOT, "... and %,d more, in the XML reports.", all.size() - MAX_LISTED));
        }
        if (all.size() > SHOWN_AT_FIRST) {
            html.end();
        }
    }

    private Stream<Map.Entry<Execution, TestResult>> results() {
        return run.executions.stream()
                .flatMap(summary -> summary.suites.stream()
                        .flatMap(suite -> suite.results().stream())
                        .map(result -> Map.entry(summary.execution, result)));
    }
}
