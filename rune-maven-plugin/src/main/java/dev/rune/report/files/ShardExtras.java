package dev.rune.report.files;

import static java.util.stream.Collectors.toList;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestResult;
import dev.rune.model.output.StandardStream;
import dev.rune.option.Shard;
import dev.rune.report.Division;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.Failure;
import dev.rune.report.Suite;
import dev.rune.report.failure.PublishedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** What {@code rune:merge} needs in a shard's events, to check the shards and to write reports from nothing else. */
public final class ShardExtras implements EventExtras {
    private static final long MAX_OUTPUT_BYTES = 1 << 16;

    private final Map<String, JsonObject> attached = new ConcurrentHashMap<>();
    private final Shard shard;
    private final Map<String, String> origin;
    private final Function<Execution, SuiteXml> styles;

    /** The origin is what all shards of one build have in common. */
    public ShardExtras(Shard shard, Map<String, String> origin, Function<Execution, SuiteXml> styles) {
        this.shard = shard;
        this.origin = origin;
        this.styles = styles;
    }

    @Override
    public void runStarted(JsonObject event) {
        event.addProperty("shard", shard.toString());
        JsonObject facts = new JsonObject();
        origin.forEach(facts::addProperty);
        event.add("origin", facts);
    }

    @Override
    public void divided(JsonObject entry, Execution execution, Division division) {
        entry.addProperty("label", execution.label);
        entry.add("command", EventExtras.array(execution.rerun.build));
        entry.add("narrowing", EventExtras.array(execution.rerun.narrowing));
        entry.addProperty("filters", division.filters);
        entry.addProperty("needsTests", division.needsTests);
        entry.add("own", EventExtras.array(division.own()));
        entry.add("others", EventExtras.array(division.others()));
    }

    @Override
    public void testFinished(JsonObject event, Execution execution, TestResult result) throws IOException {
        event.addProperty("owner", result.test.address.owner);
        event.addProperty("selector", result.test.address.selector);
        event.addProperty("method", result.test.method);
        event.addProperty("codeClass", result.test.codeClass);
        ReportNaming naming = styles.apply(execution).naming;
        JsonArray attempts = new JsonArray();
        for (Attempt attempt : result.attempts) {
            attempts.add(describe(attempt, naming, execution.valueFiles.root));
        }
        event.add("details", attempts);
        if (event.has("failure")) {
            event.add("places", FailureJson.places(new Failure(execution, result)));
        }
    }

    @Override
    public void executionFinished(JsonObject event, ExecutionSummary summary) {
        event.addProperty("completion", summary.completion.name());
        ReportNaming naming = styles.apply(summary.execution).naming;
        JsonArray suites = new JsonArray();
        for (Suite suite : summary.suites) {
            JsonObject entry = new JsonObject();
            entry.addProperty("name", naming.suiteName(suite.name));
            entry.addProperty("millis", suite.millis());
            entry.add(
                    "tests",
                    EventExtras.array(suite.results().stream()
                            .map(result -> result.test.id)
                            .collect(toList())));
            suites.add(entry);
        }
        event.add("suites", suites);
    }

    @Override
    public void attach(String field, JsonObject value) {
        attached.put(field, value);
    }

    @Override
    public void runFinished(JsonObject event) {
        attached.forEach(event::add);
    }

    private static JsonObject describe(Attempt attempt, ReportNaming naming, Path root) throws IOException {
        JsonObject json = new JsonObject();
        json.addProperty("outcome", attempt.outcome.name());
        json.addProperty("millis", attempt.millis);
        json.addProperty("classname", naming.className(attempt.reportName));
        json.addProperty("name", naming.testName(attempt.reportName));
        if (attempt.outcome != Outcome.PASSED) {
            Problem problem = attempt.problem;
            json.addProperty("type", problem.type);
            json.addProperty("message", problem.message());
            json.addProperty("trace", problem.reportedTrace());
            json.addProperty("location", problem.location);
            for (StandardStream stream : StandardStream.values()) {
                StringBuilder text = new StringBuilder();
                attempt.output.copyTo(text::append, EnumSet.of(stream), MAX_OUTPUT_BYTES);
                json.addProperty(
                        stream.name().toLowerCase(Locale.ROOT),
                        PublishedFiles.withRelativeNames(text.toString(), root));
            }
        }
        return json;
    }
}
