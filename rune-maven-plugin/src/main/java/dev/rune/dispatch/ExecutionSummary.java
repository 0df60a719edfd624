package dev.rune.dispatch;

import dev.rune.model.Counts;
import java.util.List;

/** How an execution ended. */
public final class ExecutionSummary {
    private final Execution execution;
    private final Counts counts;
    private final List<Suite> suites;
    private final long millis;
    private final boolean complete;
    private final boolean tuned;

    ExecutionSummary(
            Execution execution, Counts counts, List<Suite> suites, long millis, boolean complete, boolean tuned) {
        this.execution = execution;
        this.counts = counts;
        this.suites = suites;
        this.millis = millis;
        this.complete = complete;
        this.tuned = tuned;
    }

    public Execution execution() {
        return execution;
    }

    public Counts counts() {
        return counts;
    }

    public List<Suite> suites() {
        return suites;
    }

    public long millis() {
        return millis;
    }

    /** False if a JVM or a report was lost, so that the counts may not tell all. */
    public boolean isComplete() {
        return complete;
    }

    public boolean isRed() {
        return !complete || counts.failed() > 0;
    }

    public boolean wasTuned() {
        return tuned;
    }
}
