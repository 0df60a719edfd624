package dev.rune.report;

import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.report.failure.Explanation;
import java.util.List;

/** A test of which an attempt failed. It holds little, since a run may have many thousands. */
public final class Failure {
    public final Execution execution;
    public final TestResult result;

    public Failure(Execution execution, TestResult result) {
        this.execution = execution;
        this.result = result;
    }

    public Explanation explain() {
        return new Explanation(result.test, result.decisive(), execution.sources);
    }

    /** Returns the command that brings the failure back: the test alone, or after its polluters. */
    public String rerun() {
        List<TestCase> polluters = result.flake().polluters;
        return polluters.isEmpty()
                ? execution.rerun.of(result.test)
                : execution.rerun.ofPollution(polluters, result.test);
    }
}
