package dev.rune.retry;

import static java.util.Collections.emptySet;
import static java.util.Collections.singletonList;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides all retries. It holds back failures, says what to run again, and gives each test exactly one verdict. A
 * failure is cleared only when the same test is seen to pass, after the earlier tests of its class.
 * This class is plain state, and not thread-safe.
 */
public final class Retries {
    /** Hears what becomes of each test. */
    public interface Listener {
        /** A test has failed for the first time, and will be retried. */
        void retrying(TestCase test, Attempt failure);

        /** A test first ran during a retry. Returns it as it is to be reported. */
        TestCase found(TestCase test);

        void decided(TestResult result);

        /**
         * Takes the place of {@link #decided} for a test that other classes may have polluted. It has passed only in a JVM
         * without them, or has failed all of Surefire's reruns.
         */
        void suspect(TestResult result, Supplier<List<TestCase>> ranBefore);
    }

    private final RetryRules rules;
    private final FailureBudget budget;
    private final Listener listener;
    private final List<Address> ran = new ArrayList<>();
    private final List<Held> failures = new ArrayList<>();
    private final List<Held> skipped = new ArrayList<>();
    /** TestNG's engine reports a class's tests as skipped before it says that the class has failed. */
    private final List<Held> skippedBeforeAnyFailure = new ArrayList<>();

    private JvmPast past = new JvmPast();

    public Retries(RetryRules rules, FailureBudget budget, Listener listener) {
        this.rules = rules;
        this.budget = budget;
        this.listener = listener;
    }

    /** Notes that a new JVM has started, which has none of the state that earlier tests left. */
    public void jvmStarted() {
        past = new JvmPast();
    }

    /** Takes a test's first attempt. */
    public void add(TestCase test, Attempt attempt) {
        long startedAt = System.currentTimeMillis() - attempt.millis;
        if (rules.allowed <= 0) {
            listener.decided(new TestResult(test, singletonList(attempt), startedAt));
            return;
        }
        Outcome outcome = attempt.outcome;
        Held held = new Held(test, attempt, startedAt, past.add(test, outcome));
        ran.add(test.address);
        if (outcome.isRed()) {
            budget.countFailure();
        }
        boolean retriable = !budget.isSpent() && !test.address.selector.isEmpty() && rules.retried.test(test.address);
        if (retriable && (outcome == Outcome.FAILURE || outcome == Outcome.ERROR)) {
            failures.add(held);
            listener.retrying(test, attempt);
        } else if (retriable && outcome == Outcome.SKIPPED && test.address.kind == Address.Kind.CHAINED_TEST) {
            (failures.isEmpty() ? skippedBeforeAnyFailure : skipped).add(held);
        } else {
            listener.decided(held.result());
        }
    }

    /** True if a test of the suite waits for a retry, so that the suite can't be reported yet. */
    public boolean holdsTestOf(String suite) {
        return Stream.of(failures, skipped, skippedBeforeAnyFailure)
                .flatMap(List::stream)
                .anyMatch(held -> held.test.suite.equals(suite));
    }

    public boolean hasMore() {
        sortEarlySkips();
        if (failures.isEmpty() || budget.isSpent()) {
            settle();
        }
        return !failures.isEmpty();
    }

    /** Returns the next retries, or null if this JVM may run none. A JVM is fresh if it has run no test yet. */
    public @Nullable RetryBatch nextRetries(boolean freshJvm) {
        if (!hasMore()) {
            return null;
        }
        List<Held> chosen = failures.stream()
                .filter(held -> held.retries < retriesInSameJvm(held))
                .collect(toList());
        if (!chosen.isEmpty()) {
            return new RetryBatch(chosen, companions(chosen), ran, false, rules.surefires);
        }
        if (!freshJvm) {
            return null;
        }
        // A fresh JVM gets one class, so that none pollutes another, unless skipped tests may depend on any failure.
        String owner = failures.get(0).address().owner;
        chosen = failures.stream()
                .filter(held -> !skipped.isEmpty() || held.address().owner.equals(owner))
                .collect(toList());
        return new RetryBatch(chosen, companions(chosen), ran, true, rules.surefires);
    }

    /** Takes the results of a retry pass. The pass is incomplete if its JVM ended or was stopped first. */
    public void finish(RetryBatch again, boolean complete) {
        Set<Long> known = ran.stream().map(address -> address.fingerprint).collect(toSet());
        List<TestResult> newcomers = newcomers(again, known);
        List<Held> nowFailing = new ArrayList<>();
        for (Held held : new ArrayList<>(skipped)) {
            Attempt attempt = again.attemptOf(held);
            if (attempt != null && attempt.outcome != Outcome.SKIPPED) {
                held.attempts.set(0, attempt);
                nowFailing.add(held);
            }
        }
        boolean chainWentOn = !nowFailing.isEmpty();
        skipped.removeAll(nowFailing);
        // If one retry ended the JVM, the retries that did not get to run are not counted.
        boolean othersGetAnotherTurn = again.failures.stream()
                .map(again::attemptOf)
                .anyMatch(attempt -> attempt != null && attempt.outcome.isFatal());
        for (Held held : again.failures) {
            Attempt attempt = again.attemptOf(held);
            if (attempt == null && complete && !held.address().isContainer()) {
                attempt = underNewName(held, again, known);
            } else if (attempt == null && complete && rules.recoverable.test(held.test)) {
                attempt = recovery(held, again, newcomers, chainWentOn);
            }
            if (attempt == null && complete && !held.address().isContainer() && !held.widened) {
                held.widened = true;
            } else if (attempt != null || !othersGetAnotherTurn) {
                countRetry(held, attempt, again.isFresh);
            }
        }
        nowFailing.forEach(held -> add(held.test, held.attempts.get(0)));
        newcomers.forEach(result -> add(listener.found(result.test), result.first()));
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

    /** Keeps the early skips whose container has failed since, to retry them with it. The other skips are final. */
    private void sortEarlySkips() {
        Set<String> failed =
                failures.stream().map(held -> held.address().selector).collect(toSet());
        for (Held held : skippedBeforeAnyFailure) {
            if (Selectors.isWithin(held.address().selector, failed)) {
                skipped.add(held);
            } else {
                listener.decided(held.result());
            }
        }
        skippedBeforeAnyFailure.clear();
    }

    /** Keeps the last retry for a fresh JVM, unless that JVM would only repeat the class's earlier tests. */
    private int retriesInSameJvm(Held held) {
        boolean lastIsFresh = rules.freshJvms
                && (!held.before.hasPassOfOwnClass || held.before.hasOtherClasses() || sharesState(held));
        return rules.allowed - (lastIsFresh ? 1 : 0);
    }

    private boolean sharesState(Held held) {
        return rules.sharesState.test(TestCase.topLevel(held.test.className));
    }

    /** Returns the tests that run with a retry: held skips, and the class's earlier tests if their effects may be gone. */
    private Set<Address> companions(List<Held> chosen) {
        Set<Address> companions = new LinkedHashSet<>();
        for (Held held : chosen) {
            boolean sameJvm = held.before.isIn(past);
            if (!sameJvm || sharesState(held)) {
                held.before.testsOfOwnClass().stream()
                        .filter(earlier -> !sameJvm || !isSameMethod(earlier, held.test))
                        .forEach(earlier -> companions.add(earlier.address));
            }
        }
        skipped.forEach(held -> companions.add(held.address()));
        return companions;
    }

    private static boolean isSameMethod(TestCase one, TestCase other) {
        return one.className.equals(other.className) && one.method.equals(other.method);
    }

    /**
     * Matches a row by position if its name changes in each run, as with a random value. Surefire's rules always accept
     * that. Rune's own accept a pass only once the name has changed twice, since it could otherwise be another row's.
     */
    private @Nullable Attempt underNewName(Held held, RetryBatch again, Set<Long> known) {
        TestResult inPlace = again.inPlaceOf(held);
        if (inPlace == null || known.contains(inPlace.test.address.fingerprint)) {
            return null;
        }
        Long name = inPlace.test.address.fingerprint;
        boolean keepsChanging = held.stranger != null && !held.stranger.equals(name);
        held.stranger = name;
        return rules.surefires || keepsChanging || inPlace.status().isRed() ? inPlace.first() : null;
    }

    private void countRetry(Held held, @Nullable Attempt attempt, boolean fresh) {
        held.retries++;
        if (attempt != null) {
            held.attempts.add(attempt);
        }
        TestResult result = held.result();
        boolean usedUp = held.retries >= rules.allowed || (rules.surefires && result.last().outcome == Outcome.SKIPPED);
        if (!usedUp && result.status() == Status.FAILED) {
            return;
        }
        failures.remove(held);
        boolean suspicious =
                rules.surefires ? result.status() == Status.FAILED : fresh && result.status() == Status.FLAKY;
        if (suspicious && held.before.hasOtherClasses()) {
            listener.suspect(result, held.before::tests);
        } else {
            listener.decided(result);
        }
    }

    /**
     * Returns a pass for a container that has recovered, since a working container has no result of its own. It has
     * recovered if it did not fail again, a test in it ran, and nothing fails around it or that had passed in it.
     */
    private @Nullable Attempt recovery(
            Held container, RetryBatch again, List<TestResult> newcomers, boolean chainWentOn) {
        String selector = container.address().selector;
        boolean anyRan = chainWentOn;
        for (TestResult result : again.seen) {
            Address address = result.test.address;
            boolean inside = Selectors.isBelow(address.selector, selector);
            boolean ownVerdict = newcomers.contains(result)
                    || again.failures.stream().anyMatch(held -> held.address().fingerprint == address.fingerprint);
            boolean around = address.isContainer()
                    && (address.selector.equals(selector) || Selectors.isBelow(selector, address.selector));
            if (result.status().isRed() && (around || (inside && !ownVerdict))) {
                return null;
            }
            anyRan |= inside && result.status() != Status.SKIPPED;
        }
        return anyRan ? new Attempt(Outcome.PASSED, 0, container.attempts.get(0).reportName, Problem.NONE) : null;
    }

    /** Returns results that need their own verdict: tests that a failed container blocked, and new crashes or set-up failures. */
    private List<TestResult> newcomers(RetryBatch again, Set<Long> known) {
        Set<Long> held = Stream.concat(failures.stream(), skipped.stream())
                .map(each -> each.address().fingerprint)
                .collect(toSet());
        Set<String> containers = again.failures.stream()
                .map(Held::address)
                .filter(Address::isContainer)
                .map(one -> one.selector)
                .collect(toSet());
        Set<String> knownSelectors = containers.isEmpty()
                ? emptySet()
                : ran.stream().map(one -> one.selector).collect(toSet());
        List<TestResult> newcomers = new ArrayList<>();
        for (TestResult result : again.seen) {
            Address address = result.test.address;
            boolean first = !known.contains(address.fingerprint);
            boolean released = Selectors.isWithin(address.selector, containers)
                    && (first || !knownSelectors.contains(address.selector));
            boolean damage = result.first().outcome.isFatal()
                    || (first && address.isContainer() && result.status().isRed());
            if (!held.contains(address.fingerprint) && (released || damage)) {
                newcomers.add(result);
            }
        }
        return newcomers;
    }
}
