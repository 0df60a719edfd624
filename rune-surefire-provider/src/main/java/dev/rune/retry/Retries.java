package dev.rune.retry;

import static java.util.Collections.emptySet;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.Selectors;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one retry engine. It holds back failures, says what to run again, and gives each test exactly one verdict. A
 * failure is cleared only by a seen pass of a test with the same names. Plain state, and not thread-safe.
 */
public final class Retries {
    /** Hears what becomes of each test. */
    public interface Listener {
        /** A test has failed for the first time, and will be retried. */
        void retrying(TestCase test, Attempt failure);

        /** A test first ran during a retry. Returns it as it is to be reported. */
        TestCase found(TestCase test);

        void decided(TestResult result);

        /** Takes the place of {@link #decided} for a test that passed only in a JVM of its own. */
        void passedAlone(TestResult result);
    }

    private final int allowed;
    private final boolean lastNeedsFreshJvm;
    private final FailureBudget budget;
    private final Listener listener;
    private final List<Address> ran = new ArrayList<>();
    private final List<Held> failures = new ArrayList<>();
    private final List<Held> skipped = new ArrayList<>();
    /** TestNG's engine reports a class's tests as skipped before it says that the class has failed. */
    private final List<Held> skippedBeforeAnyFailure = new ArrayList<>();

    public Retries(int allowed, boolean lastNeedsFreshJvm, FailureBudget budget, Listener listener) {
        this.allowed = allowed;
        this.lastNeedsFreshJvm = lastNeedsFreshJvm;
        this.budget = budget;
        this.listener = listener;
    }

    /** Takes a test's first attempt. */
    public void add(TestCase test, Attempt attempt) {
        Held held = new Held(test, attempt, System.currentTimeMillis() - attempt.millis());
        Outcome outcome = attempt.outcome();
        if (allowed > 0) {
            ran.add(test.address());
        }
        if (allowed > 0 && outcome.isRed()) {
            budget.countFailure();
        }
        boolean retriable =
                allowed > 0 && !budget.isSpent() && !test.address().selector().isEmpty();
        if (retriable && (outcome == Outcome.FAILURE || outcome == Outcome.ERROR)) {
            failures.add(held);
            listener.retrying(test, attempt);
        } else if (retriable && outcome == Outcome.SKIPPED && test.address().kind() == Address.Kind.CHAINED_TEST) {
            (failures.isEmpty() ? skippedBeforeAnyFailure : skipped).add(held);
        } else {
            listener.decided(held.result());
        }
    }

    /** The suites that can't be reported yet. */
    public boolean holdsTestOf(String suite) {
        return Stream.of(failures, skipped, skippedBeforeAnyFailure)
                .flatMap(List::stream)
                .anyMatch(held -> held.test.suite().equals(suite));
    }

    public boolean hasMore() {
        sortEarlySkips();
        if (failures.isEmpty() || budget.isSpent()) {
            settle();
        }
        return !failures.isEmpty();
    }

    /** Returns null if there is nothing that this JVM may retry. A fresh one has run no test yet. */
    public @Nullable Round nextRound(boolean freshJvm) {
        if (!hasMore()) {
            return null;
        }
        List<Held> chosen = failures.stream()
                .filter(held -> !lastNeedsFreshJvm || held.retries < allowed - 1)
                .collect(toList());
        if (!chosen.isEmpty()) {
            return new Round(chosen, skipped, ran, false);
        }
        if (!freshJvm) {
            return null;
        }
        // One class at a time, so that none pollutes another. A skipped test may wait on any of them.
        String owner = failures.get(0).address().owner();
        chosen = failures.stream()
                .filter(held -> !skipped.isEmpty() || held.address().owner().equals(owner))
                .collect(toList());
        return new Round(chosen, skipped, ran, true);
    }

    /** A round is incomplete if its JVM ended or was stopped first. */
    public void finish(Round round, boolean complete) {
        List<TestResult> newcomers = newcomers(round);
        List<Held> nowFailing = new ArrayList<>();
        for (Held held : new ArrayList<>(skipped)) {
            Attempt attempt = round.attemptOf(held);
            if (attempt != null && attempt.outcome() != Outcome.SKIPPED) {
                held.attempts.set(0, attempt);
                nowFailing.add(held);
            }
        }
        boolean chainWentOn = !nowFailing.isEmpty();
        skipped.removeAll(nowFailing);
        // If one of them cost the JVM, the others have not had their turn.
        boolean othersGetAnotherTurn = round.failures().stream()
                .map(round::attemptOf)
                .anyMatch(attempt -> attempt != null && attempt.outcome().isFatal());
        for (Held held : round.failures()) {
            Attempt attempt = round.attemptOf(held);
            if (attempt == null && complete && held.address().isContainer()) {
                attempt = recovery(held, round, newcomers, chainWentOn);
            }
            if (attempt == null && complete && !held.address().isContainer() && !held.widened) {
                held.widened = true;
            } else if (attempt != null || !othersGetAnotherTurn) {
                countRetry(held, attempt, round.isFresh());
            }
        }
        nowFailing.forEach(held -> add(held.test, held.attempts.get(0)));
        newcomers.forEach(result -> add(listener.found(result.test()), result.first()));
    }

    /** Gives up on retries. What has failed stays failed. */
    public void settle() {
        sortEarlySkips();
        List<Held> open = new ArrayList<>(failures);
        open.addAll(skipped);
        failures.clear();
        skipped.clear();
        open.forEach(held -> listener.decided(held.result()));
    }

    /** Those inside something that has failed since are retried with it. The others were skipped for their own reasons. */
    private void sortEarlySkips() {
        Set<String> failed =
                failures.stream().map(held -> held.address().selector()).collect(toSet());
        for (Held held : skippedBeforeAnyFailure) {
            if (Selectors.isWithin(held.address().selector(), failed)) {
                skipped.add(held);
            } else {
                listener.decided(held.result());
            }
        }
        skippedBeforeAnyFailure.clear();
    }

    private void countRetry(Held held, @Nullable Attempt attempt, boolean fresh) {
        held.retries++;
        if (attempt != null) {
            held.attempts.add(attempt);
        }
        TestResult result = held.result();
        if (held.retries >= allowed || result.status() != Status.FAILED) {
            failures.remove(held);
            if (fresh && result.status() == Status.FLAKY) {
                listener.passedAlone(result);
            } else {
                listener.decided(result);
            }
        }
    }

    /**
     * A container has no result of its own when it works. It has recovered if it did not fail again, a test in it
     * passed, and nothing around it or that had passed in it now fails.
     */
    private @Nullable Attempt recovery(Held container, Round round, List<TestResult> newcomers, boolean chainWentOn) {
        String selector = container.address().selector();
        boolean anyRan = chainWentOn;
        for (TestResult result : round.seen()) {
            Address address = result.test().address();
            boolean inside = Selectors.isBelow(address.selector(), selector);
            boolean ownVerdict = newcomers.contains(result)
                    || round.failures().stream()
                            .anyMatch(held -> held.address().fingerprint() == address.fingerprint());
            boolean around = address.isContainer()
                    && (address.selector().equals(selector) || Selectors.isBelow(selector, address.selector()));
            if (result.status().isRed() && (around || (inside && !ownVerdict))) {
                return null;
            }
            anyRan |= inside && result.status() != Status.SKIPPED;
        }
        return anyRan ? new Attempt(Outcome.PASSED, 0, container.attempts.get(0).reportName(), Problem.NONE) : null;
    }

    /** Results that need a verdict of their own: tests that a failed container had kept from running, and new damage. */
    private List<TestResult> newcomers(Round round) {
        Set<Long> known = ran.stream().map(Address::fingerprint).collect(toSet());
        Set<Long> held = Stream.concat(failures.stream(), skipped.stream())
                .map(each -> each.address().fingerprint())
                .collect(toSet());
        Set<String> containers = round.failures().stream()
                .map(Held::address)
                .filter(Address::isContainer)
                .map(Address::selector)
                .collect(toSet());
        Set<String> knownSelectors = containers.isEmpty()
                ? emptySet()
                : ran.stream().map(Address::selector).collect(toSet());
        List<TestResult> newcomers = new ArrayList<>();
        for (TestResult result : round.seen()) {
            Address address = result.test().address();
            boolean first = !known.contains(address.fingerprint());
            boolean released = Selectors.isWithin(address.selector(), containers)
                    && (first || !knownSelectors.contains(address.selector()));
            boolean damage = result.first().outcome().isFatal()
                    || (first && address.isContainer() && result.status().isRed());
            if (!held.contains(address.fingerprint()) && (released || damage)) {
                newcomers.add(result);
            }
        }
        return newcomers;
    }
}
