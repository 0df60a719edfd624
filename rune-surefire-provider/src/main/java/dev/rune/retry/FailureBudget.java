package dev.rune.retry;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Counts a run's failures. Past the limit something is broken, and retries would only take time. */
public final class FailureBudget {
    private final int limit;
    private final Consumer<String> notice;
    private final AtomicInteger failures = new AtomicInteger();

    public FailureBudget(int limit, Consumer<String> notice) {
        this.limit = limit;
        this.notice = notice;
    }

    /** Returns a budget without a limit, as Surefire's reruns have none. */
    public static FailureBudget unlimited() {
        return new FailureBudget(Integer.MAX_VALUE, never -> {});
    }

    void countFailure() {
        if (failures.getAndIncrement() == limit) {
            notice.accept(
                    "More than " + limit + " tests have failed, so Rune stops retrying (rune.retries.maxFailures).");
        }
    }

    boolean isSpent() {
        return failures.get() > limit;
    }
}
