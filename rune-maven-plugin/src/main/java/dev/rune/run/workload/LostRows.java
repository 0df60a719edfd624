package dev.rune.run.workload;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the methods that may have lost more than one row with a JVM, since the next JVM resumes them by position. */
final class LostRows {
    /** The selectors that were done when each JVM was lost, in the order of the losses. */
    private final List<Set<String>> handovers = new ArrayList<>();

    private final Map<String, TestCase> culpritOfMethod = new LinkedHashMap<>();

    void blame(TestCase culprit) {
        if (isNumbered(culprit.address)) {
            culpritOfMethod.putIfAbsent(culprit.address.allRows().selector, culprit);
        }
    }

    void resumedWithout(Set<String> done) {
        handovers.add(done);
    }

    /** Returns one test for each method that may have lost rows. */
    List<TestCase> among(List<TestResult> results) {
        Map<String, List<Address>> rowsOfMethod = results.stream()
                .map(result -> result.test.address)
                .filter(LostRows::isNumbered)
                .collect(groupingBy(row -> row.allRows().selector));
        // TestNG's engine can't leave out one row, so its method is not resumed.
        return culpritOfMethod.entrySet().stream()
                .filter(method -> method.getKey().contains("[engine:testng]")
                        || haveMoved(rowsOfMethod.getOrDefault(method.getKey(), List.of())))
                .map(method -> methodOf(method.getValue()))
                .collect(toList());
    }

    /** True if two JVMs ran a row of one name, which shows a new order, unless rows share names within one JVM too. */
    private boolean haveMoved(List<Address> rows) {
        long names =
                rows.stream().map(address -> address.fingerprint).distinct().count();
        long namesByJvm = rows.stream()
                .map(row -> List.of(row.fingerprint, jvmOf(row)))
                .distinct()
                .count();
        return names < rows.size() && namesByJvm == rows.size();
    }

    private long jvmOf(Address row) {
        return handovers.stream()
                .filter(done -> !Selectors.isWithin(row.selector, done))
                .count();
    }

    /** True for a row that is selected by its number. JUnit 4 selects rows by name, and a factory's instances share one. */
    private static boolean isNumbered(Address test) {
        return test.isRow() && (test.isOnPlatform() || test.selector.matches(".*/\\d+"));
    }

    private static TestCase methodOf(TestCase row) {
        Address method = row.address.allRows();
        String name = row.method.isEmpty() ? TestCase.WHOLE_CLASS : row.method;
        return new TestCase(method.selector, "", row.className, row.codeClass, name, row.method, method);
    }
}
