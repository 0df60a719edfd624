package dev.rune.model;

import java.util.List;

/** A test with all its attempts. Only the first can be followed by others, and only if it failed. */
public final class TestResult {
    private final TestCase test;
    private final List<Attempt> attempts;
    private final long startedAt;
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

    /** Has no effect on a crash or a timeout. */
    public TestResult inQuarantine() {
        TestResult copy = copy();
        copy.quarantined = !decisive().outcome().isFatal();
        return copy;
    }

    public TestResult fromCache() {
        TestResult copy = copy();
        copy.cached = true;
        return copy;
    }

    /** For a test that was repeated. Its one attempt stands for all its runs. */
    public TestResult withRuns(int all, int failed) {
        TestResult copy = copy();
        copy.runs = all;
        copy.failedRuns = failed;
        return copy;
    }

    public TestCase test() {
        return test;
    }

    public List<Attempt> attempts() {
        return attempts;
    }

    /** Milliseconds since the epoch. */
    public long startedAt() {
        return startedAt;
    }

    /** Meaningful for a flaky test. A failed one may have polluters too. */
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
        return last().outcome().isFatal() ? last() : first();
    }

    public long millis() {
        return attempts.size() == 1
                ? first().millis()
                : attempts.stream().mapToLong(Attempt::millis).sum();
    }

    public boolean failsBuild() {
        return status().isRed() && !quarantined;
    }

    /** Only a seen pass clears a failure: a skip on retry does not. */
    public Status status() {
        if (last().outcome() == Outcome.PASSED) {
            return attempts.size() == 1 ? Status.PASSED : Status.FLAKY;
        }
        switch (decisive().outcome()) {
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
