package dev.rune.report;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Counts;
import dev.rune.model.TestResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** How an execution ended. */
public final class ExecutionSummary {
    public final Execution execution;
    public final Counts counts;
    public final List<Suite> suites;
    public final long millis;
    public final Completion completion;

    ExecutionSummary(Execution execution, Counts counts, List<Suite> suites, long millis, Completion completion) {
        this.execution = execution;
        this.counts = counts;
        this.suites = suites;
        this.millis = millis;
        this.completion = completion;
    }

    /** Returns the time outside tests by {@link dev.rune.model.TestCase#unit()}. It is 0 unless a unit has its own suite. */
    public Map<String, Long> setUpMillis() {
        Map<String, Long> inTests = new HashMap<>();
        Map<String, Long> inAll = new TreeMap<>();
        for (Suite suite : suites) {
            Map<String, Long> units = new HashMap<>();
            suite.results().forEach(result -> units.merge(result.test.unit(), result.millis(), Long::sum));
            units.forEach((unit, time) -> {
                inTests.merge(unit, time, Long::sum);
                // The suite of a nested class may lie inside that of the outer one.
                inAll.merge(unit, units.size() == 1 ? suite.millis() : 0, Math::max);
            });
        }
        inAll.replaceAll((unit, time) -> Math.max(0, time - inTests.getOrDefault(unit, 0L)));
        return inAll;
    }

    public boolean isRed() {
        return completion == Completion.INCOMPLETE || completion == Completion.TOO_FLAKY || counts.failed() > 0;
    }

    public boolean isCached() {
        return counts.cached() > 0;
    }

    List<Failure> failures(Predicate<TestResult> chosen) {
        return suites.stream()
                .flatMap(suite -> suite.results().stream())
                .filter(result -> result.decisive().outcome.isRed() && chosen.test(result))
                .map(result -> new Failure(execution, result))
                .collect(toList());
    }
}
