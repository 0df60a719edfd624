package dev.rune.model;

import static java.util.Collections.emptySet;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Work for a test JVM: some classes, each whole or in part, without the tests that an earlier JVM has finished. */
public final class Batch {
    /** Runs all the classes that Surefire assigned to the JVM. */
    public static final Batch ASSIGNED = new Batch(Collections.emptyMap(), emptySet(), emptySet(), false);

    /** Runs nothing, and asks for a {@link Survey}. */
    public static final Batch SURVEY = new Batch(Collections.emptyMap(), emptySet(), emptySet(), false);

    /** Runs nothing, and has the JVM report as planned the tests that {@link #ASSIGNED} would run. */
    public static final Batch LISTING = new Batch(Collections.emptyMap(), emptySet(), emptySet(), false);

    /** The number of a method's rows is unknown until they run, so a resumed method is asked for this many more. */
    public static final int MAX_RESUMED_ROWS = 5000;

    /** Maps each owner class to the selectors to run in it. An empty set means the whole class. */
    public final Map<String, Set<String>> wanted;
    /** These selectors have finished, and are left out. */
    public final Set<String> done;
    /** The part of {@link #done} that ended a JVM, and must not run even for a test that depends on it. */
    public final Set<String> culprits;

    /** True if Surefire hands this module's classes to its JVMs one at a time. */
    public final boolean isSplit;

    private boolean share;

    public Batch(Map<String, Set<String>> wanted, Set<String> done, Set<String> culprits, boolean isSplit) {
        this.wanted = wanted;
        this.done = done;
        this.culprits = culprits;
        this.isSplit = isSplit;
    }

    /** Makes a batch of the given addresses, of which there must be at least one. */
    public static Batch of(Collection<Address> addresses) {
        Map<String, Set<String>> wanted = new LinkedHashMap<>();
        for (Address address : addresses) {
            wanted.computeIfAbsent(address.owner, first -> new LinkedHashSet<>())
                    .add(address.selector);
        }
        if (wanted.isEmpty()) {
            throw new IllegalArgumentException("An empty batch would run every test");
        }
        wanted.replaceAll((owner, selectors) -> selectors.contains("") ? emptySet() : selectors);
        return new Batch(wanted, emptySet(), emptySet(), false);
    }

    /** Makes a batch of one or more classes, which run as if the module had no others. */
    public static Batch share(Collection<String> classes) {
        return of(classes.stream().map(Address::ofClass).collect(toList())).asShare(true);
    }

    public Batch asShare(boolean isShare) {
        Batch copy = new Batch(wanted, done, culprits, isSplit);
        copy.share = isShare;
        return copy;
    }

    public Batch without(Set<String> finished, Set<String> fatal) {
        return new Batch(wanted, finished, fatal, isSplit);
    }

    /** What both batches want, or null if that is nothing. */
    public @Nullable Batch common(Batch other) {
        if (isAssigned() || other.isAssigned()) {
            return isAssigned() ? other : this;
        }
        Map<String, Set<String>> both = new LinkedHashMap<>();
        wanted.forEach((owner, own) -> {
            Set<String> others = other.wanted.get(owner);
            if (others != null) {
                Set<String> selectors = within(own, others);
                selectors.addAll(within(others, own));
                if (!selectors.isEmpty() || (own.isEmpty() && others.isEmpty())) {
                    both.put(owner, selectors);
                }
            }
        });
        return both.isEmpty() ? null : new Batch(both, done, culprits, isSplit);
    }

    /** True if the batch includes the test. This works for tests that are known before they run. */
    public boolean wants(Address test) {
        Set<String> selectors = isAssigned() ? emptySet() : wanted.get(test.owner);
        return selectors != null
                && (selectors.isEmpty() || Selectors.isWithin(test.selector, selectors))
                && !Selectors.isWithin(test.selector, done);
    }

    /** Returns the rows of the test that this batch names, or the test itself if the batch names none. */
    public List<TestCase> partsOf(TestCase test) {
        Address whole = test.address;
        List<TestCase> rows = wanted.getOrDefault(whole.owner, emptySet()).stream()
                .filter(selector -> Selectors.isBelow(selector, whole.selector))
                .map(row -> new TestCase(
                        row, test.suite, test.className, test.name, new Address(whole.owner, row, 0, whole.kind)))
                .collect(toList());
        return rows.isEmpty() ? singletonList(test) : rows;
    }

    public Batch withSplit(boolean oneClassAtATime) {
        return isSurvey() || isListing() ? this : new Batch(wanted, done, culprits, oneClassAtATime).asShare(share);
    }

    public boolean isAssigned() {
        return wanted.isEmpty();
    }

    @SuppressWarnings("ReferenceEquality") // SURVEY has the same fields as ASSIGNED.
    public boolean isSurvey() {
        return this == SURVEY;
    }

    @SuppressWarnings("ReferenceEquality") // LISTING has the same fields as ASSIGNED.
    public boolean isListing() {
        return this == LISTING;
    }

    /** True if the classes have not run before, and need no other class of the module. */
    public boolean isShare() {
        return share;
    }

    private static Set<String> within(Set<String> selectors, Set<String> roots) {
        return selectors.stream()
                .filter(selector -> roots.isEmpty() || Selectors.isWithin(selector, roots))
                .collect(toCollection(LinkedHashSet::new));
    }
}
