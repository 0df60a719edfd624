package dev.rune.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a filter or a listing has found in one execution's class files, and what it must still ask of a JVM. */
public final class NameSearch {
    public final NameFilter filter;

    /** The tests that the kept classes declare, as {@code Class#method}. */
    public final List<String> declared = new ArrayList<>();

    /** The names that the filter was tried on, or null if it was not tried. */
    @Nullable
    List<String> triedOn;

    /** The entries of which another shard may have a match, which only {@code rune:merge} can tell. */
    final Set<String> matchedElsewhere = new HashSet<>();

    /** The exclusions of which the same is true. */
    final Set<String> excludedElsewhere = new HashSet<>();

    /** True if a JVM must list the tests, and false if the classes that are kept run whole. */
    public boolean needsListing;

    NameSearch(NameFilter filter) {
        this.filter = filter;
    }
}
