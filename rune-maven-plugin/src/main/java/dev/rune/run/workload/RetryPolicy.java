package dev.rune.run.workload;

import dev.rune.retry.FailureBudget;
import dev.rune.retry.RetryRules;

/** How often one execution's tests run. */
public final class RetryPolicy {
    final RetryRules rules;
    final int repeat;
    final FailureBudget budget;
    final boolean split;
    final boolean classifiesFailures;

    /**
     * Repeated tests are not retried, as that would hide their rate.
     *
     * @param split true if Surefire hands the classes to its JVMs one at a time
     * @param classifiesFailures true if a failure's report may wait for a search for its polluter
     */
    public RetryPolicy(RetryRules rules, int repeat, FailureBudget budget, boolean split, boolean classifiesFailures) {
        this.rules = repeat > 1 ? RetryRules.NONE : rules;
        this.repeat = repeat;
        this.budget = budget;
        this.split = split;
        this.classifiesFailures = classifiesFailures;
    }
}
