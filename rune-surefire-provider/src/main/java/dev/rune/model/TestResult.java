package dev.rune.model;

import java.util.List;

/** A test with all its attempts. There are further attempts only if the first one failed. */
public final class TestResult {
    public final TestCase test;
    public final List<Attempt> attempts;
    /** Milliseconds since the epoch. */
    public final long startedAt;

    private Flake flake = Flake.INTERMITTENT;
    private boolean quarantined;
    private boolean cached;
    private int runs;
    private int failedRuns;

    public TestResult(TestCase test, List<Attempt> attempts, long startedAt) {
        this.test = test;
        this.attempts = attempts;
        this.startedAt = startedAt;
    }

    public TestResult withTest(TestCase same) {
        return copy(same);
    }

    public TestResult withFlake(Flake known) {
        TestResult copy = copy();
        copy.flake = known;
        return copy;
    }

    /** Returns a copy that is marked as quarantined, unless the test crashed or timed out. */
    public TestResult inQuarantine() {
        TestResult copy = copy();
        copy.quarantined = !decisive().outcome.isFatal();
        return copy;
    }

    public TestResult fromCache() {
        TestResult copy = copy();
        copy.cached = true;
        return copy;
    }

    /** Returns a copy with the counts of {@code rune.repeat}. The result's one attempt stands for all those runs. */
    public TestResult withRuns(int all, int failed) {
        TestResult copy = copy();
        copy.runs = all;
        copy.failedRuns = failed;
        return copy;
    }

    /** Returns what is known of the test's flakiness. A test that stayed failed may have polluters too. */
    public Flake flake() {
        return flake;
    }

    /** True if the result is that of an earlier run with the same inputs. */
    public boolean isCached() {
        return cached;
    }

    public boolean isQuarantined() {
        return quarantined;
    }

    /** How often the test ran under {@code rune.repeat}, and 0 without it. */
    public int runs() {
        return runs;
    }

    public int failedRuns() {
        return failedRuns;
    }

    public Attempt first() {
        return attempts.get(0);
    }

    public Attempt last() {
        return attempts.get(attempts.size() - 1);
    }

    /** The attempt that explains the status: the crash or timeout if there was one, or else the first. */
    public Attempt decisive() {
        return last().outcome.isFatal() ? last() : first();
    }

    public long millis() {
        return attempts.size() == 1
                ? first().millis
                : attempts.stream().mapToLong(attempt -> attempt.millis).sum();
    }

    public boolean failsBuild() {
        return status().isRed() && !quarantined;
    }

    /** True if only its quarantine keeps this result from failing the build. */
    public boolean failsInQuarantine() {
        return status().isRed() && !failsBuild();
    }

    /** Returns the verdict over all attempts. Only a pass clears an earlier failure, and a skip on retry does not. */
    public Status status() {
        if (last().outcome == Outcome.PASSED) {
            return attempts.size() == 1 ? Status.PASSED : Status.FLAKY;
        }
        switch (decisive().outcome) {
            case SKIPPED:
                return Status.SKIPPED;
            case CRASHED:
                return Status.CRASHED;
            case TIMED_OUT:
                return Status.TIMED_OUT;
            case NOT_RUN:
                return Status.NOT_RUN;
            case CANCELLED:
                return Status.CANCELLED;
            default:
                return Status.FAILED;
        }
    }

    private TestResult copy() {
        return copy(test);
    }

    private TestResult copy(TestCase of) {
        TestResult copy = new TestResult(of, attempts, startedAt);
        copy.flake = flake;
        copy.quarantined = quarantined;
        copy.cached = cached;
        copy.runs = runs;
        copy.failedRuns = failedRuns;
        return copy;
    }
}
