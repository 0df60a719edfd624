package dev.rune.report;

import dev.rune.model.Counts;
import java.util.List;

/** How all the tests of a build ended. */
public final class RunSummary {
    public final Counts counts;
    public final List<ExecutionSummary> executions;
    public final long millis;
    private final boolean buildFailed;
    /** True if the run was cut short by something other than a failure. */
    public final boolean isAborted;

    RunSummary(Counts counts, List<ExecutionSummary> executions, long millis, boolean buildFailed, boolean isAborted) {
        this.counts = counts;
        this.executions = executions;
        this.millis = millis;
        this.buildFailed = buildFailed;
        this.isAborted = isAborted;
    }

    /** True if nothing failed, not even a test whose failure Maven was told to ignore. */
    public boolean isSuccess() {
        return !buildFailed && !isAborted && executions.stream().noneMatch(ExecutionSummary::isRed);
    }
}
