package dev.rune.report;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Set;

/** How an execution's classes can be divided among shards, and which of them are this build's. */
public final class Division {
    /** The one unit of an execution that is not divided. */
    public static final String WHOLE = "(all tests)";

    private final List<List<String>> groups;
    private final Set<String> own;
    public final String filters;
    public final boolean needsTests;

    /** The classes of each group must stay in one shard, and {@code own} names those of this build. */
    public Division(List<List<String>> groups, Set<String> own) {
        this(groups, own, "", false);
    }

    private Division(List<List<String>> groups, Set<String> own, String filters, boolean needsTests) {
        this.groups = groups;
        this.own = own;
        this.filters = filters;
        this.needsTests = needsTests;
    }

    /** Adds what only all shards together can check: that they filter alike, and {@code failIfNoTests}. */
    public Division under(String otherFilters, boolean failIfNoTests) {
        return new Division(groups, own, otherFilters, failIfNoTests);
    }

    public boolean isWhole() {
        return groups.equals(List.of(List.of(WHOLE)));
    }

    /** The groups that have more than one class. */
    public List<List<String>> together() {
        return groups.stream().filter(group -> group.size() > 1).collect(toList());
    }

    public List<String> own() {
        return groups.stream().flatMap(List::stream).filter(own::contains).collect(toList());
    }

    public List<String> others() {
        return groups.stream()
                .flatMap(List::stream)
                .filter(name -> !own.contains(name))
                .collect(toList());
    }
}
