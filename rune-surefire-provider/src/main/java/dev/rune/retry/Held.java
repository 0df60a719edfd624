package dev.rune.retry;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A test whose verdict waits for retries: one that failed, or one that was skipped after a failure. */
final class Held {
    final TestCase test;
    final List<Attempt> attempts = new ArrayList<>(1);
    final long startedAt;

    final JvmPast.Before before;

    int retries;

    /** The fingerprint of the last retry that ran at this test's position under a name that was not in the first run. */
    @Nullable
    Long stranger;

    /** True once a retry by selector has not found the test, after which its whole method or class runs to find it. */
    boolean widened;

    Held(TestCase test, Attempt first, long startedAt, JvmPast.Before before) {
        this.before = before;
        this.test = test;
        this.startedAt = startedAt;
        attempts.add(first);
    }

    Address address() {
        return test.address;
    }

    TestResult result() {
        return new TestResult(test, attempts, startedAt);
    }
}
