package dev.rune.workload;

import dev.rune.retry.FailureBudget;

/** How often one execution's tests run. */
public final class RetryPolicy {
    final int retries;
    final int repeat;
    final FailureBudget budget;
    final boolean split;

    /**
     * Repeated tests are not retried, as that would hide their rate.
     *
     * @param split true if Surefire hands the classes to its JVMs one at a time
     */
    public RetryPolicy(int retries, int repeat, FailureBudget budget, boolean split) {
        this.retries = repeat > 1 ? 0 : retries;
        this.repeat = repeat;
        this.budget = budget;
        this.split = split;
    }
}
