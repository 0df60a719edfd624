package dev.rune.plan;

import static java.util.stream.Collectors.toList;

import dev.rune.model.TestResult;
import dev.rune.option.Options;
import dev.rune.option.Spelling;
import dev.rune.report.console.Words;
import dev.rune.spec.BuildSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which entries of a build's filter have matched anywhere, and the names that they were tried on. */
public final class FilterMatches {
    private static final int SUGGESTIONS = 3;

    private final NameFilter filter;
    private final Set<String> names = new HashSet<>();
    private final List<FilterEntry> unmatched;
    private final List<FilterEntry> idleExclusions;
    private final Set<String> elsewhere = new HashSet<>();
    private final boolean isNarrowedToModules;
    private boolean tried;
    private boolean anyRan;

    public FilterMatches(BuildSpec build) {
        filter = NameFilter.of(build.options);
        unmatched = new ArrayList<>(filter.included);
        idleExclusions = new ArrayList<>(filter.excluded);
        isNarrowedToModules = build.request.isNarrowedToModules();
        // A whole name on the command line, as in a rerun command, must match even if the POMs skip or have no tests.
        tried = filter.isExact
                && build.userProperties.containsKey(Options.FILTER.name)
                && !build.options.get(Options.NO_RUN)
                && !isNarrowedToModules
                && Stream.of("skipTests", "maven.test.skip")
                        .map(build.userProperties::getProperty)
                        .noneMatch(Boolean::parseBoolean);
    }

    public synchronized void triedOn(Collection<String> tests) {
        tried = true;
        idleExclusions.removeIf(entry -> tests.stream().anyMatch(entry::mayTake));
        // An entry whose tests are all excluded has no result, and yet it is no misspelling.
        tests.stream().filter(filter::excludes).forEach(name -> unmatched.removeIf(entry -> entry.mayTake(name)));
        if (!anyRan || !unmatched.isEmpty() || !idleExclusions.isEmpty()) {
            names.addAll(tests);
        }
    }

    synchronized void mayMatchElsewhere(NameSearch search) {
        elsewhere.addAll(search.matchedElsewhere);
        idleExclusions.removeIf(entry -> search.excludedElsewhere.contains(entry.text));
    }

    /** Takes an execution's results. They are asked for only if there is a filter. */
    public synchronized void ran(Supplier<List<TestResult>> results) {
        List<TestResult> all = filter.text.isEmpty() ? List.of() : results.get();
        anyRan |= !all.isEmpty();
        // Only the one entry of a filter can have chosen a test, whatever its framework has called that.
        boolean single = filter.included.size() == 1;
        unmatched.removeIf(entry -> all.stream().anyMatch(result -> single || entry.explains(result.test)));
    }

    /** Takes the results of an execution that ran whole, whatever the filter, and the names that it declares. */
    public synchronized void ranWhole(List<TestResult> results, List<String> declared) {
        for (FilterEntry entry : results.isEmpty() ? List.<FilterEntry>of() : filter.included) {
            if (results.stream().anyMatch(result -> entry.explains(result.test))
                    || declared.stream().anyMatch(name -> !name.contains("#") && entry.takesClass(name))) {
                anyRan = true;
                unmatched.remove(entry);
            }
        }
    }

    /** Takes the names that a listing has printed, or the classes through which those tests run. */
    public synchronized void listed(Collection<String> printed) {
        anyRan |= !printed.isEmpty();
        boolean single = filter.included.size() == 1;
        unmatched.removeIf(entry -> printed.stream().anyMatch(name -> single || entry.mayTake(name)));
    }

    /** Returns the entries that have chosen no test in this build, and so must have in another shard. */
    public synchronized List<String> leftToOtherShards() {
        return isNarrowedToModules ? List.of() : unmatched();
    }

    private List<String> unmatched() {
        return unmatched.stream()
                .map(entry -> entry.text)
                .filter(text -> !text.isEmpty())
                .collect(toList());
    }

    /**
     * Returns a message for each entry that has matched nothing. Where only some modules or last time's failures run, an
     * entry may be meant for the others, so any match will do.
     */
    public synchronized List<String> complaints(boolean amongFailed) {
        boolean anyMatch = anyRan || !elsewhere.isEmpty();
        if (!tried || filter.text.isEmpty() || (anyMatch && (amongFailed || isNarrowedToModules))) {
            return List.of();
        }
        List<String> complaints = Stream.concat(
                        unmatched().stream().filter(entry -> !elsewhere.contains(entry)),
                        idleExclusions.stream().map(entry -> entry.text))
                .map(entry -> complaint(entry, amongFailed))
                .collect(toList());
        return complaints.isEmpty() && !anyMatch
                ? List.of(Words.printable("No test is left by '" + filter.text + "' (rune.filter)."))
                : complaints;
    }

    private String complaint(String entry, boolean amongFailed) {
        List<String> near = Spelling.nearestHolding(entry, names, SUGGESTIONS);
        return Words.printable("No test" + (amongFailed ? " that failed last time" : "")
                + (filter.isExact ? " has the whole name '" : " matches '") + entry + "' (rune.filter)."
                + (near.isEmpty() ? "" : " The nearest names: " + String.join(", ", near) + ".")
                + " mvn rune:list prints them all.");
    }
}
