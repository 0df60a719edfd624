package dev.rune.model;

import java.util.List;

/** A test with all its attempts. Only the first can be followed by others, and only if it failed. */
public final class TestResult {
    private final TestCase test;
    private final List<Attempt> attempts;
    private final long startedAt;

    public TestResult(TestCase test, List<Attempt> attempts, long startedAt) {
        this.test = test;
        this.attempts = attempts;
        this.startedAt = startedAt;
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

    public Attempt first() {
        return attempts.get(0);
    }

    public Attempt last() {
        return attempts.get(attempts.size() - 1);
    }

    /** The attempt that explains the status: the crash if there was one, or else the first. */
    public Attempt decisive() {
        return last().outcome() == Outcome.CRASHED ? last() : first();
    }

    public long millis() {
        return attempts.stream().mapToLong(Attempt::millis).sum();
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
            case NOT_RUN:
                return Status.NOT_RUN;
            default:
                return Status.FAILED;
        }
    }
}
