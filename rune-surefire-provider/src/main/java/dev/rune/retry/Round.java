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
public final class Round {
    private final List<Held> failures;
    private final Batch batch;
    private final Map<Long, Set<String>> namesakes;
    private final boolean fresh;
    private final boolean byPosition;
    private final List<TestResult> seen = new ArrayList<>();
    private final Map<Long, List<TestResult>> seenByName = new HashMap<>();
    private final Map<String, TestResult> seenByPosition = new HashMap<>();

    /**
     * Tests that share a failed test's names run too, since nothing else tells them from it if the order changes.
     *
     * @param companions the other tests that run, which were skipped after a failure or came before one in its class
     * @param byPosition true if the position tells namesakes apart, as it does for Surefire, so that they need not run
     */
    Round(List<Held> failures, Collection<Address> companions, List<Address> ran, boolean fresh, boolean byPosition) {
        this.byPosition = byPosition;
        this.failures = failures;
        this.fresh = fresh;
        namesakes = new HashMap<>();
        failures.forEach(failure -> namesakes.put(failure.address().fingerprint(), new HashSet<>()));
        List<Address> wanted = new ArrayList<>();
        for (Address address : ran) {
            Set<String> selectors = namesakes.get(address.fingerprint());
            if (selectors != null) {
                selectors.add(address.selector());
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

    public Batch batch() {
        return batch;
    }

    public void add(TestCase test, Attempt attempt) {
        TestResult result = new TestResult(test, singletonList(attempt), System.currentTimeMillis() - attempt.millis());
        seen.add(result);
        seenByName
                .computeIfAbsent(test.address().fingerprint(), first -> new ArrayList<>())
                .add(result);
        seenByPosition.merge(
                test.address().selector(),
                result,
                (one, other) -> severity(other.first()) > severity(one.first()) ? other : one);
    }

    List<Held> failures() {
        return failures;
    }

    List<TestResult> seen() {
        return seen;
    }

    boolean isFresh() {
        return fresh;
    }

    /** The worst attempt under the test's names, or null if there is none to go by. */
    @Nullable
    Attempt attemptOf(Held held) {
        long fingerprint = held.address().fingerprint();
        TestResult inPlace = inPlaceOf(held);
        if (byPosition && inPlace != null && inPlace.test().address().fingerprint() == fingerprint) {
            return inPlace.first();
        }
        List<TestResult> matches = seenByName.getOrDefault(fingerprint, emptyList());
        Attempt worst = matches.stream()
                .map(TestResult::first)
                .max(Comparator.comparingInt(Round::severity))
                .orElse(null);
        long found = matches.stream()
                .map(result -> result.test().address().selector())
                .distinct()
                .count();
        boolean allFound =
                found >= namesakes.getOrDefault(fingerprint, emptySet()).size();
        return worst != null && (allFound || worst.outcome() != Outcome.PASSED) ? worst : null;
    }

    /** What ran at the test's position, under whatever name. */
    @Nullable
    TestResult inPlaceOf(Held held) {
        return seenByPosition.get(held.address().selector());
    }

    static int severity(Attempt attempt) {
        Outcome outcome = attempt.outcome();
        return outcome.isFatal() ? 3 : outcome.isRed() ? 2 : outcome == Outcome.PASSED ? 0 : 1;
    }
}
