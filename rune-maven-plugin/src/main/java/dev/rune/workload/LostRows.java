package dev.rune.workload;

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

/** Finds the methods of which a lost JVM may have cost more than one row. The next JVM goes on by position. */
final class LostRows {
    /** What was done when each JVM was lost, from the first. */
    private final List<Set<String>> handovers = new ArrayList<>();

    private final Map<String, TestCase> culpritOfMethod = new LinkedHashMap<>();

    void blame(TestCase culprit) {
        if (isNumbered(culprit.address())) {
            culpritOfMethod.putIfAbsent(culprit.address().allRows().selector(), culprit);
        }
    }

    void resumedWithout(Set<String> done) {
        handovers.add(done);
    }

    /** Returns one test for each such method. */
    List<TestCase> among(List<TestResult> results) {
        Map<String, List<Address>> rowsOfMethod = results.stream()
                .map(result -> result.test().address())
                .filter(LostRows::isNumbered)
                .collect(groupingBy(row -> row.allRows().selector()));
        // TestNG's engine can't leave out one row, so its method is not resumed.
        return culpritOfMethod.entrySet().stream()
                .filter(method -> method.getKey().contains("[engine:testng]")
                        || haveMoved(rowsOfMethod.getOrDefault(method.getKey(), List.of())))
                .map(method -> methodOf(method.getValue()))
                .collect(toList());
    }

    /** A name that two JVMs have run shows another order, unless one JVM has shown that rows share names. */
    private boolean haveMoved(List<Address> rows) {
        long names = rows.stream().map(Address::fingerprint).distinct().count();
        long namesByJvm = rows.stream()
                .map(row -> List.of(row.fingerprint(), jvmOf(row)))
                .distinct()
                .count();
        return names < rows.size() && namesByJvm == rows.size();
    }

    private long jvmOf(Address row) {
        return handovers.stream()
                .filter(done -> !Selectors.isWithin(row.selector(), done))
                .count();
    }

    /** JUnit 4 selects a row by its name, and a factory's instances all have the same. */
    private static boolean isNumbered(Address test) {
        return test.isRow() && (test.isOnPlatform() || test.selector().matches(".*/\\d+"));
    }

    private static TestCase methodOf(TestCase row) {
        Address method = row.address().allRows();
        String name = row.method().isEmpty() ? TestCase.WHOLE_CLASS : row.method();
        return new TestCase(method.selector(), "", row.className(), row.codeClass(), name, row.method(), method);
    }
}
