package dev.rune.plan;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.TestCase;
import dev.rune.option.NameList;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code rune.filter} and {@code rune.exact} select: the tests of any entry, without those of an entry that starts with {@code !}. */
public final class NameFilter {
    public static final NameFilter ALL = new NameFilter("", false);

    public final String text;
    public final boolean isExact;

    /** There is always one, which takes all tests if the filter only excludes. */
    final List<FilterEntry> included = new ArrayList<>();

    final List<FilterEntry> excluded = new ArrayList<>();

    /** An empty text selects all tests. */
    public NameFilter(String text, boolean isExact) {
        this.text = text;
        this.isExact = isExact && !text.isEmpty();
        for (String name : NameList.split(text)) {
            boolean excludes = name.startsWith("!") && name.length() > 1;
            (excludes ? excluded : included)
                    .add(new FilterEntry(excludes ? name.substring(1).strip() : name, isExact));
        }
        if (included.isEmpty()) {
            included.add(excluded.isEmpty() ? new FilterEntry(text, isExact) : FilterEntry.ALL);
        }
    }

    public static NameFilter of(OptionValues options) {
        return new NameFilter(options.get(Options.FILTER), options.get(Options.EXACT));
    }

    public static String nameOf(TestCase test) {
        return FilterEntry.nameOf(test);
    }

    boolean namesRows() {
        return included.stream().anyMatch(FilterEntry::namesRows);
    }

    /** Returns the filter that takes the whole method wherever this one takes a row. */
    public NameFilter withAllRows() {
        NameFilter wider = new NameFilter(text, isExact);
        wider.included.replaceAll(FilterEntry::withoutRows);
        return wider;
    }

    /** True if all that runs through the class is selected, given the names of its tests. */
    boolean takesClass(String className, DeclaredTests tests) {
        return included.stream().anyMatch(entry -> entry.takesClass(className))
                && excluded.stream().noneMatch(tests::mayMatch);
    }

    boolean excludesClass(String className) {
        return !className.isEmpty() && excluded.stream().anyMatch(entry -> entry.takesClass(className));
    }

    public boolean asksForMethodOf(String className) {
        return !excludesClass(className) && included.stream().anyMatch(entry -> entry.asksForMethodOf(className));
    }

    /** True if the test of this {@code Class#method}, or some row of it, may be selected. */
    public boolean mayTake(String name) {
        return included.stream().anyMatch(entry -> entry.mayTake(name)) && !excludes(name);
    }

    boolean excludes(String name) {
        return excluded.stream().anyMatch(entry -> !entry.namesRows() && entry.mayTake(name));
    }

    /** True if the test is selected whole. */
    public boolean takes(TestCase test) {
        return included.stream().anyMatch(entry -> entry.takes(test)) && !excludes(test);
    }

    public boolean excludes(TestCase test) {
        return excludesClass(test.address.owner) || excluded.stream().anyMatch(entry -> entry.takes(test));
    }

    /**
     * Returns the addresses that run what is selected of a listed test.
     *
     * @param inPart true if another test of its class is excluded, so that the class can't run whole
     */
    public List<Address> select(TestCase test, boolean inPart) {
        return excludes(test)
                ? List.of()
                : included.stream()
                        .flatMap(entry -> entry.select(test).stream())
                        .map(address -> inPart && address.selector.isEmpty() ? test.address : address)
                        .collect(toList());
    }

    /** Returns the selectors of the listed test's rows that are excluded, where its framework can leave out a row. */
    public Stream<String> excludedRows(TestCase test) {
        return excluded.stream()
                .filter(entry -> !entry.rowsWantedOf(test).isEmpty())
                .flatMap(entry -> entry.select(test).stream())
                .map(address -> address.selector)
                .filter(row -> !row.equals(test.address.selector));
    }

    /** Returns the names of what is selected of a listed test: its own, or those of its rows. */
    public Stream<String> namesOf(TestCase test) {
        List<String> rows = included.stream()
                .filter(entry -> !entry.select(test).isEmpty())
                .map(entry -> entry.rowsWantedOf(test))
                .collect(toList());
        return rows.isEmpty() || rows.contains("")
                ? Stream.of(nameOf(test))
                : rows.stream().map(nameOf(test)::concat);
    }
}
