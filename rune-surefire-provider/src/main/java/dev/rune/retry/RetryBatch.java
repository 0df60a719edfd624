package dev.rune.retry;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;
import static java.util.Collections.singletonList;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One batch of retries, and what was seen while it ran. */
public final class RetryBatch {
    final List<Held> failures;
    public final Batch batch;
    private final Map<Long, Set<String>> namesakes;
    final boolean isFresh;
    private final boolean byPosition;
    final List<TestResult> seen = new ArrayList<>();
    private final Map<Long, List<TestResult>> seenByName = new HashMap<>();
    private final Map<String, TestResult> seenByPosition = new HashMap<>();

    /**
     * Builds the batch. Tests with the same names as a failed test run too, as they can't be told apart if their order changes.
     *
     * @param companions other tests to run, which were skipped after a failure or came before one in its class
     * @param byPosition true if position tells tests of one name apart, as under Surefire's rules, so that they need not run
     */
    RetryBatch(
            List<Held> failures,
            Collection<Address> companions,
            List<Address> ran,
            boolean isFresh,
            boolean byPosition) {
        this.byPosition = byPosition;
        this.failures = failures;
        this.isFresh = isFresh;
        namesakes = new HashMap<>();
        failures.forEach(failure -> namesakes.put(failure.address().fingerprint, new HashSet<>()));
        List<Address> wanted = new ArrayList<>();
        for (Address address : ran) {
            Set<String> selectors = namesakes.get(address.fingerprint);
            if (selectors != null) {
                selectors.add(address.selector);
                wanted.add(address);
            }
        }
        if (byPosition) {
            wanted.clear();
            failures.forEach(failure -> wanted.add(failure.address()));
        }
        failures.stream()
                .filter(failure -> failure.widened)
                .forEach(failure -> wanted.add(failure.address().family()));
        wanted.addAll(companions);
        batch = Batch.of(wanted);
    }

    public void add(TestCase test, Attempt attempt) {
        TestResult result = new TestResult(test, singletonList(attempt), System.currentTimeMillis() - attempt.millis);
        seen.add(result);
        seenByName
                .computeIfAbsent(test.address.fingerprint, first -> new ArrayList<>())
                .add(result);
        seenByPosition.merge(
                test.address.selector,
                result,
                (one, other) -> severity(other.first()) > severity(one.first()) ? other : one);
    }

    /** Returns the worst attempt under the test's names. It is null if there is none, or if only some of them ran and passed. */
    @Nullable
    Attempt attemptOf(Held held) {
        long fingerprint = held.address().fingerprint;
        TestResult inPlace = inPlaceOf(held);
        if (byPosition && inPlace != null && inPlace.test.address.fingerprint == fingerprint) {
            return inPlace.first();
        }
        List<TestResult> matches = seenByName.getOrDefault(fingerprint, emptyList());
        Attempt worst = matches.stream()
                .map(TestResult::first)
                .max(Comparator.comparingInt(RetryBatch::severity))
                .orElse(null);
        long found = matches.stream()
                .map(result -> result.test.address.selector)
                .distinct()
                .count();
        boolean allFound =
                found >= namesakes.getOrDefault(fingerprint, emptySet()).size();
        return worst != null && (allFound || worst.outcome != Outcome.PASSED) ? worst : null;
    }

    /** What ran at the test's position, under whatever name. */
    @Nullable
    TestResult inPlaceOf(Held held) {
        return seenByPosition.get(held.address().selector);
    }

    static int severity(Attempt attempt) {
        Outcome outcome = attempt.outcome;
        return outcome.isFatal() ? 3 : outcome.isRed() ? 2 : outcome == Outcome.PASSED ? 0 : 1;
    }
}
