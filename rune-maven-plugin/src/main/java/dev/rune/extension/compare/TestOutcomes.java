package dev.rune.extension.compare;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.model.UniqueIds;
import dev.rune.report.failure.ValueFiles;
import dev.rune.report.files.StockReports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The outcome of each test of a build, from the XML reports that both sides write. */
final class TestOutcomes {
    /** An object's default text has its identity hash or its lambda's number, which depend on what else the JVM has done. */
    private static final Pattern IDENTITY =
            Pattern.compile("(?<=[\\w;\\]])@\\p{XDigit}{4,8}\\b|(?<=\\$\\$Lambda)[$/]\\w+(/\\w+)?");

    /** Test resources are no reports, and TestNG's own repeat Surefire's. */
    private static final Pattern REPORT =
            Pattern.compile("(?!.*/(classes|test-classes|junitreports)/)(.*/)?TEST-[^/]*\\.xml");

    final Counts counts = new Counts();

    /** The outcomes by class and by name. Several tests may have one name. */
    private final Map<String, Map<String, List<String>>> byClass = new TreeMap<>();

    /** Reads the reports among the files that a build has made in a folder. */
    TestOutcomes(Path top, List<Path> made) {
        for (Path file : made) {
            String path = ValueFiles.relative(top, file);
            if (REPORT.matcher(path).matches()) {
                String folder = path.substring(0, path.lastIndexOf('/') + 1);
                try {
                    StockReports.read(file, new UniqueIds()).results().forEach(result -> add(folder, result));
                } catch (IOException cutOff) {
                    add(path, "", "unreadable");
                }
            }
        }
    }

    /** Returns the tests of this build. Where stock builds name a class's tests differently, those count together. */
    Map<String, Observed> facts(List<TestOutcomes> stock) {
        Map<String, List<String>> outcomes = new TreeMap<>();
        byClass.forEach((type, tests) -> {
            List<Set<String>> names = stock.stream()
                    .map(other -> other.byClass.getOrDefault(type, Map.of()).keySet())
                    .collect(toList());
            boolean areSteady = names.stream().allMatch(names.get(0)::equals);
            tests.forEach((name, own) -> {
                boolean isKnown = areSteady || names.stream().allMatch(other -> other.contains(name));
                outcomes.computeIfAbsent(
                                type + "#" + (isKnown ? name : "(tests whose names change)"),
                                first -> new ArrayList<>())
                        .addAll(own);
            });
        });
        Map<String, Observed> facts = new TreeMap<>();
        outcomes.forEach((test, all) -> facts.put(test, Observed.of(all.size() == 1 ? all.get(0) : counted(all))));
        return facts;
    }

    private void add(String folder, TestResult result) {
        counts.add(result);
        // Surefire's own reruns make a pass of a flaky test.
        Outcome outcome = result.status() == Status.FLAKY ? Outcome.PASSED : result.decisive().outcome;
        String word = outcome == Outcome.FAILURE ? "failed" : outcome.name().toLowerCase(Locale.ROOT);
        add((folder + " " + result.test.className).strip(), result.test.name, word);
    }

    private void add(String type, String name, String outcome) {
        byClass.computeIfAbsent(IDENTITY.matcher(type).replaceAll(""), first -> new HashMap<>())
                .computeIfAbsent(IDENTITY.matcher(name).replaceAll(""), first -> new ArrayList<>())
                .add(outcome);
    }

    private static String counted(List<String> outcomes) {
        return outcomes.stream().collect(groupingBy(word -> word, TreeMap::new, counting())).entrySet().stream()
                .map(word -> word.getValue() + " " + word.getKey())
                .collect(joining(" and "));
    }
}
