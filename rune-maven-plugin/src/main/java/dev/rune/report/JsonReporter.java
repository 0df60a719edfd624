package dev.rune.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.rune.dispatch.Execution;
import dev.rune.dispatch.ExecutionSummary;
import dev.rune.dispatch.Reporter;
import dev.rune.dispatch.RunSummary;
import dev.rune.model.Counts;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.io.IOException;
import java.time.Instant;

/** Writes the event stream of {@code rune.json}. Fields may be added, never removed. */
public final class JsonReporter implements Reporter {
    /** Takes each line, with its line break, and passes it on at once. */
    public interface Lines {
        void write(byte[] line) throws IOException;
    }

    private static final int FORMAT = 1;

    private final Lines lines;
    private final String version;

    public JsonReporter(Lines lines, String version) {
        this.lines = lines;
        this.version = version;
    }

    @Override
    public void runStarted() throws IOException {
        JsonObject event = event("run-started");
        event.addProperty("format", FORMAT);
        event.addProperty("version", version);
        write(event);
    }

    @Override
    public void testStarted(Execution execution, TestCase test) throws IOException {
        write(event("test-started", execution, test));
    }

    @Override
    public void testFinished(Execution execution, TestResult result) throws IOException {
        JsonObject event = event("test-finished", execution, result.test());
        event.addProperty("status", result.status().word());
        event.addProperty("millis", result.millis());
        event.addProperty("attempts", Math.max(result.runs(), result.attempts().size()));
        event.addProperty("cached", result.isCached());
        if (result.decisive().outcome().isRed() || result.status() == Status.CANCELLED) {
            event.addProperty("message", result.decisive().problem().summary());
        }
        if (result.status() == Status.FLAKY) {
            event.addProperty("flake", result.flake().word());
            if (!result.flake().polluters().isEmpty()) {
                event.addProperty("polluter", result.flake().polluterNames());
            }
            event.addProperty("flakyRuns", result.flake().flakyRuns());
            event.addProperty("recentRuns", result.flake().recentRuns());
        }
        if (result.runs() > 0) {
            event.addProperty("failures", result.failedRuns());
        }
        if (result.isQuarantined()) {
            event.addProperty("quarantined", true);
        }
        write(event);
    }

    @Override
    public void executionFinished(ExecutionSummary summary) throws IOException {
        write(withCounts(event("test-suite-finished", summary.execution()), summary.counts(), summary.millis()));
    }

    @Override
    public void runFinished(RunSummary summary) throws IOException {
        JsonObject event = event("run-finished");
        event.addProperty("success", summary.isSuccess());
        event.addProperty("aborted", summary.isAborted());
        write(withCounts(event, summary.counts(), summary.millis()));
    }

    private static JsonObject event(String type) {
        JsonObject event = new JsonObject();
        event.addProperty("type", type);
        event.addProperty(
                "time", Instant.ofEpochMilli(System.currentTimeMillis()).toString());
        return event;
    }

    private static JsonObject event(String type, Execution execution) {
        JsonObject event = event(type);
        event.addProperty("group", execution.group());
        event.addProperty("module", execution.module());
        event.addProperty("execution", execution.id());
        return event;
    }

    private static JsonObject event(String type, Execution execution, TestCase test) {
        JsonObject event = event(type, execution);
        event.addProperty("id", test.id());
        event.addProperty("class", test.className());
        event.addProperty("name", test.name());
        return event;
    }

    private static JsonObject withCounts(JsonObject event, Counts counts, long millis) {
        event.addProperty("passed", counts.passed());
        event.addProperty("failed", counts.failed());
        event.addProperty("skipped", counts.skipped());
        event.addProperty("flaky", counts.flaky());
        event.addProperty("quarantined", counts.quarantined());
        event.addProperty("notRun", counts.cancelled());
        event.addProperty("cached", counts.cached());
        event.addProperty("millis", millis);
        return event;
    }

    private void write(JsonObject event) throws IOException {
        lines.write((event + "\n").getBytes(UTF_8));
    }
}
