package dev.rune.report.files;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.rune.model.TestResult;
import dev.rune.report.Division;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import java.io.IOException;
import java.util.List;

/** Adds fields to the event stream, for a build that is a shard or a merge of them. */
public interface EventExtras {
    default void runStarted(JsonObject event) {}

    default void divided(JsonObject entry, Execution execution, Division division) {}

    default void testFinished(JsonObject event, Execution execution, TestResult result) throws IOException {}

    default void executionFinished(JsonObject event, ExecutionSummary summary) {}

    /** Keeps a field for the last event. */
    default void attach(String field, JsonObject value) {}

    default void runFinished(JsonObject event) {}

    static JsonArray array(List<String> texts) {
        JsonArray array = new JsonArray();
        texts.forEach(array::add);
        return array;
    }
}
