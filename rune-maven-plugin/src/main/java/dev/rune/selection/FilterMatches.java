package dev.rune.selection;

import dev.rune.console.Words;
import dev.rune.option.Spelling;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether a build's filter has matched anywhere, and the names that it was tried on. */
public final class FilterMatches {
    private static final int SUGGESTIONS = 3;

    private final NameFilter filter;
    private final Set<String> names = new HashSet<>();
    private boolean tried;
    private boolean matched;

    public FilterMatches(NameFilter filter) {
        this.filter = filter;
    }

    public synchronized void triedOn(Collection<String> tests) {
        tried = true;
        if (!matched) {
            names.addAll(tests);
        }
    }

    public synchronized void matched() {
        matched = true;
        names.clear();
    }

    /** Empty if the filter has matched, or if no module was to run tests. */
    public synchronized Optional<String> complaint(boolean amongFailed) {
        if (matched || !tried || filter.text().isEmpty()) {
            return Optional.empty();
        }
        List<String> near = Spelling.nearestHolding(filter.text(), names, SUGGESTIONS);
        return Optional.of(Words.printable("No test" + (amongFailed ? " that failed last time" : "")
                + (filter.isExact() ? " has the whole name '" : " matches '") + filter.text() + "' (rune.filter)."
                + (near.isEmpty() ? "" : " The nearest names: " + String.join(", ", near) + ".")
                + " mvn rune:list prints them all."));
    }
}
