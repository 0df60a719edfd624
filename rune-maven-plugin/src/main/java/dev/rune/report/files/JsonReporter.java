package dev.rune.report.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.rune.model.Counts;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.report.BuildProblem;
import dev.rune.report.Division;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.Failure;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the event stream of {@code rune.json}. Fields may be added, never removed. */
public final class JsonReporter implements Reporter {
    /** Takes each line, with its line break, and passes it on at once. */
    public interface Lines {
        void write(byte[] line) throws IOException;
    }

    private static final int FORMAT = 1;

    private final Lines lines;
    private final String version;
    private final EventExtras extras;
    private final Map<List<String>, JsonObject> divisions = new LinkedHashMap<>();

    public JsonReporter(Lines lines, String version) {
        this(lines, version, new EventExtras() {});
    }

    public JsonReporter(Lines lines, String version, EventExtras extras) {
        this.extras = extras;
        this.lines = lines;
        this.version = version;
    }

    @Override
    public void runStarted() throws IOException {
        JsonObject event = event("run-started");
        event.addProperty("format", FORMAT);
        event.addProperty("version", version);
        extras.runStarted(event);
        write(event);
    }

    @Override
    public void divided(Execution execution, Division division) {
        JsonObject entry = naming(new JsonObject(), execution);
        entry.addProperty("whole", division.isWhole());
        JsonArray together = new JsonArray();
        division.together().forEach(group -> together.add(EventExtras.array(group)));
        entry.add("together", together);
        extras.divided(entry, execution, division);
        divisions.put(List.of(execution.group, execution.module, execution.id, "" + execution.rerun.isFailsafe), entry);
    }

    @Override
    public void testStarted(Execution execution, TestCase test) throws IOException {
        write(event("test-started", execution, test));
    }

    @Override
    public void testFinished(Execution execution, TestResult result) throws IOException {
        JsonObject event = event("test-finished", execution, result.test);
        event.addProperty("displayName", result.test.displayName);
        event.addProperty("status", result.status().word());
        event.addProperty("millis", result.millis());
        event.addProperty("attempts", Math.max(result.runs(), result.attempts.size()));
        event.addProperty("cached", result.isCached());
        if (result.decisive().outcome.isRed() || result.status() == Status.CANCELLED) {
            event.addProperty("message", result.decisive().problem.summary());
        }
        if (result.status() == Status.FLAKY) {
            event.addProperty("flake", result.flake().word());
        }
        if (!result.flake().polluters.isEmpty()) {
            event.addProperty("polluter", result.flake().polluterNames());
        }
        if (result.status() == Status.FLAKY) {
            event.addProperty("flakyRuns", result.flake().flakyRuns);
            event.addProperty("recentRuns", result.flake().recentRuns);
        }
        if (result.runs() > 0) {
            event.addProperty("failures", result.failedRuns());
        }
        if (result.isQuarantined()) {
            event.addProperty("quarantined", true);
        }
        if (!result.test.className.equals(result.test.unit())) {
            event.addProperty("unit", result.test.unit());
        }
        if (result.decisive().outcome.isRed()) {
            event.add("failure", FailureJson.of(new Failure(execution, result)));
        }
        extras.testFinished(event, execution, result);
        write(event);
    }

    @Override
    public void problem(BuildProblem problem) throws IOException {
        JsonObject event = event("problem");
        FailureJson.addProblem(problem, event);
        write(event);
    }

    @Override
    public void executionFinished(ExecutionSummary summary) throws IOException {
        JsonObject event = withCounts(event("test-suite-finished", summary.execution), summary.counts, summary.millis);
        JsonObject setUp = new JsonObject();
        summary.setUpMillis().forEach(setUp::addProperty);
        event.add("setUpMillis", setUp);
        extras.executionFinished(event, summary);
        write(event);
    }

    @Override
    public void runFinished(RunSummary summary) throws IOException {
        JsonObject event = event("run-finished");
        event.addProperty("success", summary.isSuccess());
        event.addProperty("aborted", summary.isAborted);
        withCounts(event, summary.counts, summary.millis);
        JsonArray executions = new JsonArray();
        divisions.values().forEach(executions::add);
        event.add("executions", executions);
        extras.runFinished(event);
        write(event);
    }

    /** Says in a watch that the impacted tests have their verdict. */
    public void impactedFinished(int round, RunSummary summary) throws IOException {
        JsonObject event = event("impacted-finished");
        event.addProperty("round", round);
        event.addProperty("success", summary.isSuccess());
        write(withCounts(event, summary.counts, summary.millis));
    }

    private static JsonObject event(String type) {
        JsonObject event = new JsonObject();
        event.addProperty("type", type);
        event.addProperty(
                "time", Instant.ofEpochMilli(System.currentTimeMillis()).toString());
        return event;
    }

    private static JsonObject event(String type, Execution execution) {
        return naming(event(type), execution);
    }

    private static JsonObject naming(JsonObject event, Execution execution) {
        event.addProperty("group", execution.group);
        event.addProperty("module", execution.module);
        event.addProperty("execution", execution.id);
        if (execution.rerun.isFailsafe) {
            event.addProperty("failsafe", true);
        }
        return event;
    }

    private static JsonObject event(String type, Execution execution, TestCase test) {
        JsonObject event = event(type, execution);
        event.addProperty("id", test.id);
        event.addProperty("class", test.className);
        event.addProperty("name", test.name);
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
        // The stream may go to a log, where GitHub's runner would take ##[ for a command.
        lines.write((event + "\n").replace("##[", "##\\u005b").getBytes(UTF_8));
    }
}
