package dev.rune.report.merge;

import com.google.gson.JsonObject;
import dev.rune.model.ReportName;
import dev.rune.model.TestResult;
import dev.rune.model.UniqueIds;
import dev.rune.progress.Durations;
import dev.rune.report.BuildProblem;
import dev.rune.report.Completion;
import dev.rune.report.Dispatcher;
import dev.rune.report.Division;
import dev.rune.report.Execution;
import dev.rune.report.Suite;
import dev.rune.report.console.Words;
import dev.rune.report.failure.Place;
import dev.rune.report.failure.ValueFiles;
import dev.rune.report.files.EventExtras;
import dev.rune.report.files.FailureJson;
import dev.rune.report.files.ReportNaming;
import dev.rune.report.files.SuiteXml;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Tells reporters of the shards' results as if they were one run's. */
public final class Merge {
    /** The merged XML changes no names, since each shard has already named its tests as its Surefire would. */
    public static final SuiteXml XML = new SuiteXml(ReportNaming.PLAIN, Set.of());

    /** Marks the merge's own events, so that a later merge passes over their file. */
    public static final EventExtras MARK = new EventExtras() {
        @Override
        public void runStarted(JsonObject event) {
            event.addProperty("merged", true);
        }
    };

    /** The field of a shard's last event that has the entries of {@code rune.filter} for which it ran no test. */
    public static final String UNMATCHED = "unmatched";

    private final ValueFiles valueFiles;
    private final List<ShardFile> shards;
    private final Map<String, Map<ShardFile, ShardExecution>> executions = new LinkedHashMap<>();

    public Merge(Shards checked, ValueFiles valueFiles) {
        this.valueFiles = valueFiles;
        shards = checked.all;
        for (ShardFile shard : shards) {
            shard.executions.forEach((key, part) -> executions
                    .computeIfAbsent(key, first -> new LinkedHashMap<>())
                    .put(shard, part));
        }
    }

    /** Replays the shards' results, and returns a sentence for each reason why the whole is red. */
    public List<String> replay(Dispatcher dispatcher, LastCheck lastCheck) throws IOException {
        List<String> problems = new ArrayList<>();
        // These are the reasons that no failure or problem of a shard's tells already.
        List<String> untold = new ArrayList<>();
        dispatcher.runStarted();
        for (ShardFile shard : shards) {
            dispatcher.notice("shard   " + shard.shard() + "  " + Words.counts(shard.counts) + "  "
                    + Durations.text(shard.millis()));
            if (shard.counts.failed() > 0) {
                problems.add(shard + " has test failures: " + Words.counts(shard.counts) + ".");
            } else if (!shard.succeeded() && shard.problems.isEmpty()) {
                untold.add(shard + " failed outside its tests. Its own log says why.");
            } else if (!shard.succeeded()) {
                problems.add(shard + " failed outside its tests.");
            }
        }
        // Every shard compiles every module, and so meets the same compile error.
        Set<List<String>> seen = new HashSet<>();
        shards.stream()
                .flatMap(shard -> shard.problems.stream())
                .filter(problem ->
                        seen.add(List.of(problem.module, problem.goal, problem.message, problem.place.toString())))
                .forEach(dispatcher::problem);
        for (Map<ShardFile, ShardExecution> parts : executions.values()) {
            List<String> faults = Partition.faults(shards, parts);
            untold.addAll(faults);
            replay(List.copyOf(parts.values()), faults.isEmpty(), dispatcher);
        }
        if (problems.isEmpty() && untold.isEmpty()) {
            unmatchedEntries()
                    .forEach(entry -> untold.add("No test in any shard matches '" + entry + "' (rune.filter)."));
        }
        untold.addAll(lastCheck.complaints(dispatcher));
        untold.stream().map(BuildProblem::ofBuild).forEach(dispatcher::problem);
        problems.addAll(untold);
        dispatcher.runFinished(
                !problems.isEmpty(),
                false,
                shards.stream().mapToLong(ShardFile::millis).max().orElseThrow());
        dispatcher.checkReporters();
        return problems;
    }

    private Set<String> unmatchedEntries() {
        String filter = shards.get(0).origin.getOrDefault("filter", "");
        Set<String> entries = new LinkedHashSet<>(unmatchedIn(shards.get(0)));
        shards.forEach(shard -> entries.retainAll(unmatchedIn(shard)));
        boolean noneRan = !filter.isEmpty() && shards.stream().allMatch(shard -> shard.counts.total() == 0);
        return noneRan ? Set.of(filter) : entries;
    }

    private static Set<String> unmatchedIn(ShardFile shard) {
        return shard.attachment(UNMATCHED).map(JsonObject::keySet).orElse(Set.of());
    }

    private void replay(List<ShardExecution> parts, boolean partitioned, Dispatcher dispatcher) {
        Map<String, Place> places = new HashMap<>();
        parts.forEach(part -> places.putAll(part.places));
        Execution execution = parts.get(0).execution(FailureJson.sources(places), valueFiles);
        dispatcher.divided(execution, new Division(parts.get(0).together, Set.of()));
        Map<String, Suite> suites = new TreeMap<>();
        UniqueIds ids = new UniqueIds();
        for (ShardExecution part : parts) {
            for (TestResult result : part.results()) {
                TestResult unique = result.withTest(result.test.withId(ids.claim(result.test.id)));
                dispatcher.testStarted(execution, unique.test);
                dispatcher.testFinished(execution, unique);
            }
            part.suiteMillis.forEach((name, millis) -> {
                Suite suite = suites.computeIfAbsent(name, first -> new Suite(ReportName.of(name, ""), 1, Map.of()));
                long before = suite.millis();
                part.suiteTests.getOrDefault(name, List.of()).forEach(id -> suite.add(part.result(id)));
                suite.took(before + millis);
            });
        }
        Completion completion = parts.stream()
                .map(ShardExecution::completion)
                .filter(each -> each != Completion.COMPLETE)
                .min(Comparator.naturalOrder())
                .orElse(Completion.COMPLETE);
        dispatcher.executionFinished(
                execution,
                List.copyOf(suites.values()),
                parts.stream().mapToLong(ShardExecution::millis).sum(),
                partitioned ? completion : Completion.INCOMPLETE);
    }

    /** Reports on the whole when all results have been told, and may find it red. */
    public interface LastCheck {
        List<String> complaints(Dispatcher dispatcher) throws IOException;
    }
}
