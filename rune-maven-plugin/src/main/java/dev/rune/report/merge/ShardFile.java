package dev.rune.report.merge;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.rune.model.Counts;
import dev.rune.option.Shard;
import dev.rune.report.BuildProblem;
import dev.rune.report.files.Events;
import dev.rune.report.files.FailureJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One shard's events, read whole. */
final class ShardFile {
    final Path file;
    final Map<String, ShardExecution> executions = new LinkedHashMap<>();
    final Map<String, String> origin = new LinkedHashMap<>();
    final Counts counts = new Counts();
    final List<BuildProblem> problems = new ArrayList<>();

    private @Nullable Shard shard;
    private @Nullable JsonObject end;
    private boolean merged;
    private int runs;

    /** Throws with a message that completes "Cannot use the file: ". */
    ShardFile(Path file) throws IOException {
        this.file = file;
        Events.read(file, this::add);
    }

    /** True for what an earlier merge has written. */
    boolean isMerged() {
        return merged;
    }

    boolean isShard() {
        return shard != null;
    }

    Shard shard() {
        return requireNonNull(shard);
    }

    boolean succeeded() {
        return Events.flag(requireNonNull(end), "success");
    }

    Optional<JsonObject> attachment(String field) {
        return Optional.ofNullable(requireNonNull(end).get(field))
                .filter(JsonElement::isJsonObject)
                .map(JsonElement::getAsJsonObject);
    }

    long millis() {
        return Events.number(requireNonNull(end), "millis");
    }

    /** What is wrong with the file taken alone. It completes a sentence about the shard. */
    Optional<String> defect() {
        if (runs > 1) {
            return Optional.of("is doubled: its file holds " + runs + " runs");
        }
        if (end == null || Events.flag(end, "aborted")) {
            return Optional.of("is cut off: " + (end == null ? "it has no event run-finished" : "its run was aborted"));
        }
        int reported = Stream.of("passed", "failed", "skipped", "flaky", "quarantined", "notRun")
                .mapToInt(count -> Events.number(requireNonNull(end), count))
                .sum();
        return executions.values().stream()
                .flatMap(execution -> execution.defect().stream())
                .findFirst()
                .or(() -> reported == counts.total()
                        ? Optional.empty()
                        : Optional.of("is damaged: it has " + counts.total() + " results of " + reported));
    }

    @Override
    public String toString() {
        return "Shard " + shard + " (" + file + ")";
    }

    private void add(JsonObject event) {
        String type = Events.text(event, "type");
        if (type.equals("run-started")) {
            runs++;
            merged = Events.flag(event, "merged");
            shard = event.has("shard") ? Shard.parse(Events.text(event, "shard")) : null;
            if (shard != null) {
                event.getAsJsonObject("origin").asMap().forEach((name, value) -> origin.put(name, value.getAsString()));
            }
        } else if (shard != null && type.equals("test-finished")) {
            counts.add(executionOf(event).addResult(event));
        } else if (shard != null && type.equals("problem")) {
            problems.add(FailureJson.problem(event));
        } else if (shard != null && type.equals("test-suite-finished")) {
            executionOf(event).finish(event);
        } else if (shard != null && type.equals("run-finished")) {
            end = event;
            Events.objects(event, "executions")
                    .forEach(entry -> executionOf(entry).describe(entry));
        }
    }

    private ShardExecution executionOf(JsonObject event) {
        return executions.computeIfAbsent(
                Events.module(event) + " " + Events.execution(event),
                first -> new ShardExecution(Events.text(event, "module")));
    }
}
