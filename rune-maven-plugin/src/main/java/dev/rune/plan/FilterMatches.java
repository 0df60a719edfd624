package dev.rune.plan;

import dev.rune.option.Options;
import dev.rune.option.Spelling;
import dev.rune.report.console.Words;
import dev.rune.spec.BuildSpec;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a build's filter has matched anywhere, and the names that it was tried on. */
public final class FilterMatches {
    private static final int SUGGESTIONS = 3;

    private final NameFilter filter;
    private final Set<String> names = new HashSet<>();
    private boolean tried;
    private boolean matched;

    public FilterMatches(BuildSpec build) {
        filter = NameFilter.of(build.options);
        // A whole name on the command line, as in a rerun command, must match even if the POMs skip or have no tests.
        tried = filter.isExact
                && build.userProperties.containsKey(Options.FILTER.name)
                && !build.options.get(Options.NO_RUN)
                && !build.request.isNarrowedToModules()
                && Stream.of("skipTests", "maven.test.skip")
                        .map(build.userProperties::getProperty)
                        .noneMatch(Boolean::parseBoolean);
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

    /** Returns the message for a filter that has matched nothing, or empty if it matched or was never tried. */
    public synchronized Optional<String> complaint(boolean amongFailed) {
        if (matched || !tried || filter.text.isEmpty()) {
            return Optional.empty();
        }
        List<String> near = Spelling.nearestHolding(filter.text, names, SUGGESTIONS);
        return Optional.of(Words.printable("No test" + (amongFailed ? " that failed last time" : "")
                + (filter.isExact ? " has the whole name '" : " matches '") + filter.text + "' (rune.filter)."
                + (near.isEmpty() ? "" : " The nearest names: " + String.join(", ", near) + ".")
                + " mvn rune:list prints them all."));
    }
}
