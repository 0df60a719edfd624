package dev.rune.report.console;

import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.progress.Durations;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.RunSummary;
import dev.rune.report.Suite;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** The end of a run on the console: the slowest classes, every failure again, and the result. */
final class Recap {
    private static final int SLOWEST_CLASSES = 5;

    private static final int MAX_FAILURES = 100;

    private Recap() {}

    static void print(RunSummary run, Terminal terminal) {
        terminal.info("");
        printSlowest(run, terminal);
        printFailures(run, terminal);
        if (run.isSuccess()) {
            terminal.write(Terminal.Kind.SUCCESS, Words.result(run));
        } else {
            terminal.error(Words.result(run));
        }
    }

    private static void printFailures(RunSummary run, Terminal terminal) {
        int failures = 0;
        for (ExecutionSummary summary : run.executions) {
            for (Suite suite : summary.suites) {
                for (TestResult result : suite.results()) {
                    if ((result.status().isRed() || result.status() == Status.FLAKY) && ++failures <= MAX_FAILURES) {
                        printFailure(summary.execution, result, result.failsBuild() ? terminal::error : terminal::warn);
                    }
                }
            }
        }
        if (failures > MAX_FAILURES) {
            terminal.error(
                    String.format(Locale.ROOT, "... and %,d more, above and in the reports.", failures - MAX_FAILURES));
        }
        if (run.counts.failed() > 1) {
            terminal.error("Add -Drune.failed to the next build to run only what failed.");
        }
    }

    private static void printFailure(Execution execution, TestResult result, Consumer<String> line) {
        line.accept(Words.failure(execution, result));
        List<TestCase> polluters = result.flake().polluters;
        if (!polluters.isEmpty()) {
            line.accept("    " + Words.printable(execution.rerun.ofPollution(polluters, result.test)));
        } else if (result.status().isRed()) {
            line.accept("    " + Words.printable(execution.rerun.of(result.test)));
        }
    }

    private static void printSlowest(RunSummary run, Terminal terminal) {
        Map<String, Long> millisByClass = new LinkedHashMap<>();
        for (ExecutionSummary summary : run.executions) {
            for (Suite suite : summary.isCached() ? List.<Suite>of() : summary.suites) {
                classTimes(suite)
                        .forEach((name, millis) ->
                                millisByClass.merge(summary.execution.label + "  " + name, millis, Long::sum));
            }
        }
        if (!millisByClass.isEmpty()) {
            terminal.info("Slowest classes:");
        }
        millisByClass.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(SLOWEST_CLASSES)
                .forEach(slow -> terminal.info(
                        String.format("%7s %s", Durations.text(slow.getValue()), Words.oneLine(slow.getKey()))));
    }

    /** Returns the time of each class. A class that has the suite to itself is charged the set-up too. */
    private static Map<String, Long> classTimes(Suite suite) {
        Map<String, Long> times = new LinkedHashMap<>();
        suite.results().forEach(result -> times.merge(result.test.className, result.millis(), Long::sum));
        if (times.size() == 1) {
            times.replaceAll((name, ofTests) -> suite.millis());
        }
        return times;
    }
}
