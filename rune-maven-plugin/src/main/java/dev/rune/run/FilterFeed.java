package dev.rune.run;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.TestCase;
import dev.rune.plan.NameFilter;
import dev.rune.run.workload.Feed;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Has a JVM list its tests, and chooses among them. */
public final class FilterFeed implements Feed {
    private final NameFilter filter;
    private final Batch bounds;
    private final boolean runsChoice;
    private final List<String> declared;
    private final List<TestCase> listed = new ArrayList<>();

    /** The classes that can't run whole, since a test of theirs is excluded. */
    private final Set<String> ownersInPart = ConcurrentHashMap.newKeySet();

    private int batches;

    /**
     * Makes a feed that first asks for a listing.
     *
     * @param bounds what another option has already narrowed the tests to
     * @param runsChoice whether the JVM goes on to run what is chosen
     * @param declared the tests' names as the class files tell them
     */
    public FilterFeed(NameFilter filter, Batch bounds, boolean runsChoice, List<String> declared) {
        this.declared = declared;
        this.filter = filter;
        this.bounds = bounds;
        this.runsChoice = runsChoice;
    }

    @Override
    public synchronized @Nullable Batch next() {
        batches++;
        return batches == 1 ? Batch.LISTING : batches == 2 && runsChoice ? choice(listed, bounds) : null;
    }

    /** True only before the first batch, so a JVM that is lost while it lists is not replaced. */
    @Override
    public synchronized boolean hasMore() {
        return batches == 0;
    }

    @Override
    public synchronized void listed(List<TestCase> tests) {
        listed.addAll(tests);
        tests.stream().filter(filter::excludes).forEach(test -> ownersInPart.add(test.address.owner));
    }

    public synchronized List<TestCase> all() {
        return List.copyOf(listed);
    }

    public List<String> chosenNames() {
        return all().stream()
                .filter(this::isChosen)
                .flatMap(filter::namesOf)
                .distinct()
                .collect(toList());
    }

    private boolean isChosen(TestCase test) {
        Batch choice = choice(List.of(test), bounds);
        return choice != null && choice.common(Batch.of(List.of(test.address))) != null;
    }

    /** Returns the chosen tests that are within the given bounds, or null if there are none. */
    public @Nullable Batch choiceWithin(Batch otherBounds) {
        return choice(all(), otherBounds);
    }

    /** Does the same for all rows of the methods of which a row is chosen. */
    @Nullable
    Batch allRowsWithin(Batch otherBounds) {
        FilterFeed wider = new FilterFeed(filter.withAllRows(), bounds, false, declared);
        wider.listed(all());
        return wider.choiceWithin(otherBounds);
    }

    private @Nullable Batch choice(List<TestCase> tests, Batch within) {
        List<Address> chosen =
                tests.stream().flatMap(test -> select(test).stream()).collect(toList());
        Batch batch = chosen.isEmpty() ? null : Batch.of(chosen).common(within);
        Set<String> excludedRows = tests.stream().flatMap(filter::excludedRows).collect(toSet());
        return batch == null || excludedRows.isEmpty() ? batch : batch.without(excludedRows, Set.of());
    }

    /** Selects a listed test, or its whole class if the listing hides its tests, as when JUnit 4 can't set the class up. */
    private List<Address> select(TestCase test) {
        boolean hidesMatch = test.name.equals("initializationError")
                && declared.stream().anyMatch(name -> name.startsWith(test.className + "#") && filter.mayTake(name));
        // JUnit 3 and some runners don't list a class's tests.
        hidesMatch |= test.name.equals(TestCase.WHOLE_CLASS) && filter.asksForMethodOf(test.className);
        return hidesMatch
                ? List.of(Address.ofClass(test.address.owner))
                : filter.select(test, ownersInPart.contains(test.address.owner));
    }
}
