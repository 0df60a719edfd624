package dev.rune.dispatch;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Set;

/** How an execution's classes can be divided among shards, and which of them are this build's. */
public final class Division {
    /** The one unit of an execution that is not divided. */
    public static final String WHOLE = "(all tests)";

    private final List<List<String>> groups;
    private final Set<String> own;

    /** A group's classes stay together. */
    public Division(List<List<String>> groups, Set<String> own) {
        this.groups = groups;
        this.own = own;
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
