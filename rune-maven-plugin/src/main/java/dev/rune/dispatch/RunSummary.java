package dev.rune.dispatch;

import dev.rune.model.Counts;
import java.util.List;

/** How all the tests of a build ended. */
public final class RunSummary {
    private final Counts counts;
    private final List<ExecutionSummary> executions;
    private final long millis;
    private final boolean buildFailed;
    private final boolean aborted;

    RunSummary(Counts counts, List<ExecutionSummary> executions, long millis, boolean buildFailed, boolean aborted) {
        this.counts = counts;
        this.executions = executions;
        this.millis = millis;
        this.buildFailed = buildFailed;
        this.aborted = aborted;
    }

    public Counts counts() {
        return counts;
    }

    public List<ExecutionSummary> executions() {
        return executions;
    }

    public long millis() {
        return millis;
    }

    /** True if nothing failed, not even a test whose failure Maven was told to ignore. */
    public boolean isSuccess() {
        return !buildFailed && !aborted && executions.stream().noneMatch(ExecutionSummary::isRed);
    }

    /** True if the run was cut short by something other than a failure. */
    public boolean isAborted() {
        return aborted;
    }
}
