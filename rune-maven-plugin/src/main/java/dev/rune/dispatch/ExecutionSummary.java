package dev.rune.dispatch;

import dev.rune.model.Counts;
import java.util.List;

/** How an execution ended. */
public final class ExecutionSummary {
    private final Execution execution;
    private final Counts counts;
    private final List<Suite> suites;
    private final long millis;
    private final Completion completion;
    private final boolean tuned;

    ExecutionSummary(
            Execution execution, Counts counts, List<Suite> suites, long millis, Completion completion, boolean tuned) {
        this.execution = execution;
        this.counts = counts;
        this.suites = suites;
        this.millis = millis;
        this.completion = completion;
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

    public Completion completion() {
        return completion;
    }

    public boolean isRed() {
        return completion == Completion.INCOMPLETE || completion == Completion.TOO_FLAKY || counts.failed() > 0;
    }

    public boolean isCached() {
        return counts.cached() > 0;
    }

    public boolean wasTuned() {
        return tuned;
    }
}
