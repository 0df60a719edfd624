package dev.rune.report.merge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonObject;
import dev.rune.model.TestResult;
import dev.rune.report.Completion;
import dev.rune.report.Division;
import dev.rune.report.Execution;
import dev.rune.report.RerunCommand;
import dev.rune.report.console.Words;
import dev.rune.report.failure.Place;
import dev.rune.report.failure.Sources;
import dev.rune.report.failure.ValueFiles;
import dev.rune.report.files.Events;
import dev.rune.report.files.FailureJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One shard's part in an execution. */
final class ShardExecution {
    /** The classes that the shard was to run, and those that it left to others. */
    final Set<String> own = new TreeSet<>();

    final Set<String> others = new TreeSet<>();
    final List<List<String>> together = new ArrayList<>();

    /** Each suite's time and the ids of its tests, by its name in reports. */
    final Map<String, Long> suiteMillis = new LinkedHashMap<>();

    final Map<String, List<String>> suiteTests = new HashMap<>();

    /** Describes the filters of Surefire that were in force in the shard. */
    String filters = "";

    boolean needsTests;

    /** The places of the failures' frames, as {@link FailureJson#sources} takes them. */
    final Map<String, Place> places = new HashMap<>();

    private final String module;
    private final Map<String, TestResult> results = new LinkedHashMap<>();
    private final Set<String> classes = new TreeSet<>();
    private final Set<String> doubled = new TreeSet<>();
    private @Nullable JsonObject description;
    private @Nullable RerunCommand rerun;
    private Completion completion = Completion.COMPLETE;
    private long millis;
    private int ends;

    ShardExecution(String module) {
        this.module = module;
    }

    String label() {
        return Events.text(requireNonNull(description), "label");
    }

    Execution execution(Sources sources, ValueFiles valueFiles) {
        JsonObject entry = requireNonNull(description);
        return new Execution(
                Events.text(entry, "group"),
                module,
                Events.text(entry, "execution"),
                label(),
                false,
                true,
                requireNonNull(rerun),
                sources,
                valueFiles);
    }

    Collection<TestResult> results() {
        return results.values();
    }

    TestResult result(String id) {
        return requireNonNull(results.get(id));
    }

    Completion completion() {
        return completion;
    }

    long millis() {
        return millis;
    }

    /** Returns what is wrong with this part, as words that complete a sentence about the shard. */
    Optional<String> defect() {
        if (!doubled.isEmpty() || ends > 1) {
            return Optional.of(
                    doubled.isEmpty()
                            ? "has run the tests of " + module + " twice"
                            : "has results of " + Words.firstFew(doubled) + " twice");
        }
        Set<String> missing = new TreeSet<>(classes);
        results().forEach(result -> missing.remove(result.test.unit()));
        if (!missing.isEmpty()) {
            return Optional.of("is damaged: the results of " + Words.firstFew(missing) + " are missing");
        }
        Set<String> listed = suiteTests.values().stream().flatMap(List::stream).collect(toSet());
        return description == null || !results.keySet().containsAll(listed) || (ends == 0 && !results.isEmpty())
                ? Optional.of("is damaged: events of " + module + " are missing")
                : Optional.empty();
    }

    TestResult addResult(JsonObject event) {
        TestResult result = ResultEvents.of(event);
        if (event.has("places")) {
            event.getAsJsonObject("places")
                    .asMap()
                    .forEach((key, place) -> places.put(key, FailureJson.place(place.getAsJsonObject())));
        }
        if (results.put(result.test.id, result) != null) {
            doubled.add(result.test.unit());
        }
        return result;
    }

    void finish(JsonObject event) {
        ends++;
        millis = Events.number(event, "millis");
        completion = Completion.valueOf(Events.text(event, "completion"));
        classes.addAll(event.getAsJsonObject("setUpMillis").keySet());
        for (JsonObject suite : Events.objects(event, "suites")) {
            String name = Events.text(suite, "name");
            suiteMillis.merge(name, (long) Events.number(suite, "millis"), Long::sum);
            suiteTests.computeIfAbsent(name, first -> new ArrayList<>()).addAll(Events.texts(suite.get("tests")));
        }
    }

    void describe(JsonObject entry) {
        filters = Events.text(entry, "filters");
        needsTests = Events.flag(entry, "needsTests");
        own.addAll(Events.texts(entry.get("own")));
        others.addAll(Events.texts(entry.get("others")));
        together.addAll(Events.flag(entry, "whole") ? List.of(List.of(Division.WHOLE)) : Events.together(entry));
        description = entry;
        rerun = new RerunCommand(
                Events.texts(entry.get("command")),
                Events.texts(entry.get("narrowing")),
                Events.flag(entry, "failsafe"));
    }
}
