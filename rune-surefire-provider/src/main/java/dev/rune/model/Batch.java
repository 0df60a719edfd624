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

/** Work for a test JVM: some classes, each whole or in part, less what an earlier JVM has done. */
public final class Batch {
    /** Whatever Surefire gave this JVM. */
    public static final Batch ASSIGNED = new Batch(Collections.emptyMap(), emptySet(), emptySet(), false);

    /** Runs nothing, and asks for a {@link Survey}. */
    public static final Batch SURVEY = new Batch(Collections.emptyMap(), emptySet(), emptySet(), false);

    /** Runs nothing, and asks for the tests that {@link #ASSIGNED} would run. They come as if they were planned. */
    public static final Batch LISTING = new Batch(Collections.emptyMap(), emptySet(), emptySet(), false);

    /** Rows are only known as they run, so this many more are asked for when a method is resumed. */
    public static final int MAX_RESUMED_ROWS = 5000;

    private final Map<String, Set<String>> wanted;
    private final Set<String> done;
    private final Set<String> culprits;
    private final boolean split;
    private boolean share;

    public Batch(Map<String, Set<String>> wanted, Set<String> done, Set<String> culprits, boolean split) {
        this.wanted = wanted;
        this.done = done;
        this.culprits = culprits;
        this.split = split;
    }

    /** There must be at least one address. */
    public static Batch of(Collection<Address> addresses) {
        Map<String, Set<String>> wanted = new LinkedHashMap<>();
        for (Address address : addresses) {
            wanted.computeIfAbsent(address.owner(), first -> new LinkedHashSet<>())
                    .add(address.selector());
        }
        if (wanted.isEmpty()) {
            throw new IllegalArgumentException("An empty batch would run every test");
        }
        wanted.replaceAll((owner, selectors) -> selectors.contains("") ? emptySet() : selectors);
        return new Batch(wanted, emptySet(), emptySet(), false);
    }

    /** Some of a module's classes, to be run as if they were all. There must be at least one. */
    public static Batch share(Collection<String> classes) {
        return of(classes.stream().map(Address::ofClass).collect(toList())).asShare(true);
    }

    public Batch asShare(boolean isShare) {
        Batch copy = new Batch(wanted, done, culprits, split);
        copy.share = isShare;
        return copy;
    }

    public Batch without(Set<String> finished, Set<String> fatal) {
        return new Batch(wanted, finished, fatal, split);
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
        return both.isEmpty() ? null : new Batch(both, done, culprits, split);
    }

    /** For a test that is known beforehand. */
    public boolean wants(Address test) {
        Set<String> selectors = isAssigned() ? emptySet() : wanted.get(test.owner());
        return selectors != null
                && (selectors.isEmpty() || Selectors.isWithin(test.selector(), selectors))
                && !Selectors.isWithin(test.selector(), done);
    }

    /** The test itself, or else those of its rows that this batch wants. */
    public List<TestCase> partsOf(TestCase test) {
        Address whole = test.address();
        List<TestCase> rows = wanted.getOrDefault(whole.owner(), emptySet()).stream()
                .filter(selector -> Selectors.isBelow(selector, whole.selector()))
                .map(row -> new TestCase(
                        row,
                        test.suite(),
                        test.className(),
                        test.name(),
                        new Address(whole.owner(), row, 0, whole.kind())))
                .collect(toList());
        return rows.isEmpty() ? singletonList(test) : rows;
    }

    public Batch withSplit(boolean oneClassAtATime) {
        return isSurvey() || isListing() ? this : new Batch(wanted, done, culprits, oneClassAtATime).asShare(share);
    }

    public boolean isAssigned() {
        return wanted.isEmpty();
    }

    @SuppressWarnings("ReferenceEquality") // There is only the one.
    public boolean isSurvey() {
        return this == SURVEY;
    }

    @SuppressWarnings("ReferenceEquality") // There is only the one.
    public boolean isListing() {
        return this == LISTING;
    }

    /** True if the classes have not run before, and need no other class of the module. */
    public boolean isShare() {
        return share;
    }

    /** The selectors to run, by owner. An owner with none is wanted whole. */
    public Map<String, Set<String>> wanted() {
        return wanted;
    }

    /** Selectors to leave out. */
    public Set<String> done() {
        return done;
    }

    /** The part of {@link #done()} that ended a JVM, and must not run even for a test that depends on it. */
    public Set<String> culprits() {
        return culprits;
    }

    /** True if Surefire hands this module's classes to its JVMs one at a time. */
    public boolean isSplit() {
        return split;
    }

    private static Set<String> within(Set<String> selectors, Set<String> roots) {
        return selectors.stream()
                .filter(selector -> roots.isEmpty() || Selectors.isWithin(selector, roots))
                .collect(toCollection(LinkedHashSet::new));
    }
}
