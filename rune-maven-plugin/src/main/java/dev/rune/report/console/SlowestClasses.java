package dev.rune.report.console;

import dev.rune.progress.Durations;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.RunSummary;
import dev.rune.report.Suite;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lists the classes that took enough of a run for it to be worth making them faster. */
final class SlowestClasses {
    private static final int MAX_LISTED = 5;
    private static final long LEAST_MILLIS = 1000;
    private static final double LEAST_SHARE = 0.05;

    private SlowestClasses() {}

    static void print(RunSummary run, Terminal terminal) {
        Map<String, Long> millisByClass = new LinkedHashMap<>();
        for (ExecutionSummary summary : run.executions) {
            for (Suite suite : summary.isCached() ? List.<Suite>of() : summary.suites) {
                classTimes(suite)
                        .forEach((name, millis) ->
                                millisByClass.merge(summary.execution.label + "  " + name, millis, Long::sum));
            }
        }
        millisByClass.values().removeIf(millis -> millis < Math.max(LEAST_MILLIS, LEAST_SHARE * run.millis));
        if (!millisByClass.isEmpty()) {
            terminal.info("Slowest classes:");
        }
        millisByClass.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MAX_LISTED)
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
