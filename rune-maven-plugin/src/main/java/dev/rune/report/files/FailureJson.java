package dev.rune.report.files;

import com.google.gson.JsonObject;
import dev.rune.model.output.StandardStream;
import dev.rune.model.values.Values;
import dev.rune.report.BuildProblem;
import dev.rune.report.Failure;
import dev.rune.report.console.Words;
import dev.rune.report.failure.Explanation;
import dev.rune.report.failure.Place;
import dev.rune.report.failure.Sources;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes failures and problems as the event stream has them, and reads back what a merge needs. */
public final class FailureJson {
    private static final long MAX_OUTPUT_BYTES = 1 << 16;

    private FailureJson() {}

    static JsonObject of(Failure failure) throws IOException {
        Explanation why = failure.explain();
        JsonObject json = new JsonObject();
        json.addProperty("type", why.root.type());
        json.addProperty("message", why.root.message());
        why.place().ifPresent(place -> addFileAndLine(place, json));
        json.addProperty("trace", why.attempt.problem.trace());
        StringBuilder output = new StringBuilder();
        why.attempt.output.copyTo(output::append, EnumSet.allOf(StandardStream.class), MAX_OUTPUT_BYTES);
        json.addProperty("output", output.toString());
        json.addProperty("rerun", Words.printable(failure.rerun()));
        why.values.ifPresent(values -> {
            json.addProperty("expected", values.expected());
            json.addProperty("actual", values.actual());
            if (values.isUnordered) {
                json.addProperty("unordered", true);
            }
            if (values.isExcerpt()) {
                json.addProperty("skippedLines", values.skippedLines);
                failure.execution.valueFiles.keep(values).ifPresent(path -> json.addProperty("valueFiles", path));
            }
        });
        return json;
    }

    /** Takes an event's {@code failure}. */
    public static Optional<Values> values(JsonObject failure) {
        if (!failure.has("expected")) {
            return Optional.empty();
        }
        Values values = new Values(
                Events.text(failure, "expected"), Events.text(failure, "actual"), Events.flag(failure, "unordered"));
        return Optional.of(
                failure.has("skippedLines")
                        ? values.after(Events.number(failure, "skippedLines"), Events.text(failure, "valueFiles"))
                        : values);
    }

    static void addProblem(BuildProblem problem, JsonObject event) {
        event.addProperty("module", problem.module);
        event.addProperty("goal", problem.goal);
        event.addProperty("message", problem.message);
        problem.place.ifPresent(place -> addPlace(place, event));
    }

    public static BuildProblem problem(JsonObject event) {
        return new BuildProblem(
                Events.text(event, "module"),
                Events.text(event, "goal"),
                Events.text(event, "message"),
                Optional.of(event).filter(json -> json.has("file")).map(FailureJson::place),
                false);
    }

    /** Returns the places of a failure's frames, so that a merge needs no sources. */
    static JsonObject places(Failure failure) {
        JsonObject places = new JsonObject();
        failure.explain().places().forEach((frame, place) -> {
            JsonObject json = new JsonObject();
            addPlace(place, json);
            places.add(keyOf(frame.sourcePath(), frame.line), json);
        });
        return places;
    }

    /** Returns the sources as far as the {@link #places} in the map tell them. */
    public static Sources sources(Map<String, Place> places) {
        return (path, line) -> Optional.ofNullable(places.get(keyOf(path, line)));
    }

    public static Place place(JsonObject json) {
        return new Place(
                Events.text(json, "file"),
                Events.number(json, "line"),
                Events.number(json, "sourceLine"),
                json.has("source") ? Events.texts(json.get("source")) : List.of());
    }

    private static String keyOf(String path, int line) {
        return path + ":" + line;
    }

    private static void addPlace(Place place, JsonObject json) {
        addFileAndLine(place, json);
        json.addProperty("sourceLine", place.firstLine);
        json.add("source", EventExtras.array(place.source));
    }

    private static void addFileAndLine(Place place, JsonObject json) {
        json.addProperty("file", place.file);
        json.addProperty("line", place.line);
    }
}
