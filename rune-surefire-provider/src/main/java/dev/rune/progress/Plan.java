package dev.rune.progress;

import static java.util.Collections.emptyList;
import static java.util.Collections.singleton;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tracks which of a JVM's tests are done, so that another JVM can run the rest. Not thread-safe. */
public final class Plan {
    private final Map<String, TestCase> planned = new LinkedHashMap<>();
    private final Set<String> done = new HashSet<>();
    private final Set<String> culprits = new HashSet<>();
    private final Set<String> abandonedOwners = new HashSet<>();
    private int progress;

    public void add(List<TestCase> tests) {
        tests.forEach(test -> planned.putIfAbsent(test.address.selector, test));
    }

    public void finished(Address address) {
        if (!address.selector.isEmpty() && done.add(address.selector)) {
            planned.remove(address.selector);
            progress++;
        }
    }

    /** Notes a test that ended a JVM. If it has before, its framework can't skip it: this drops its owner and returns false. */
    public boolean blame(Address culprit) {
        boolean firstTime = culprits.add(culprit.selector);
        if (!firstTime && abandonedOwners.add(culprit.owner)) {
            progress++;
        }
        finished(culprit);
        return firstTime;
    }

    /** Returns a count that grows as work gets done. If a JVM did not raise it, another would only end the same way. */
    public int progress() {
        return progress;
    }

    /** The selectors that have ended a JVM. */
    public Set<String> culprits() {
        return new HashSet<>(culprits);
    }

    /** Returns a batch of the tests that are not done, or null if none of them can run. */
    public @Nullable Batch rest() {
        List<Address> left = left().map(test -> test.address)
                .filter(address -> !abandonedOwners.contains(address.owner))
                .collect(toList());
        if (left.isEmpty()) {
            return null;
        }
        Set<String> outermost = done.stream()
                .filter(selector -> !Selectors.isWithin(Selectors.parent(selector), done))
                .collect(toSet());
        return Batch.of(left).without(outermost, culprits());
    }

    /** Returns the tests that have not begun, and the containers that were interrupted or that had an interrupted test. */
    public List<TestCase> notStarted(List<TestCase> interrupted) {
        Set<String> begun = Selectors.ancestors(done);
        for (TestCase test : interrupted) {
            String selector = test.address.selector;
            begun.removeAll(Selectors.ancestors(singleton(selector)));
            if (test.address.isContainer()) {
                begun.remove(selector);
            } else {
                begun.add(selector);
            }
        }
        return left().filter(test -> !begun.contains(test.address.selector)).collect(toList());
    }

    private Stream<TestCase> left() {
        return planned.values().stream().filter(test -> !Selectors.isWithin(test.address.selector, done));
    }

    /** The tests inside a container that have no result yet. */
    public List<TestCase> leftIn(Address container) {
        return container.selector.isEmpty()
                ? emptyList()
                : left().filter(test -> Selectors.isBelow(test.address.selector, container.selector))
                        .collect(toList());
    }
}
