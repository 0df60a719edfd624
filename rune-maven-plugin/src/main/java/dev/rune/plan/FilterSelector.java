package dev.rune.plan;

import static java.util.stream.Collectors.toList;

import dev.rune.history.FailedTests;
import dev.rune.model.TestCase;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.TestSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Chooses tests by name, for {@code rune.filter} and for {@code rune:list}. */
public final class FilterSelector implements Selector {
    private static final String NO_MATCH = "rune.filter matches none of its tests";

    private final NameFilter filter;
    private final boolean listing;
    private final FailedTests failed;

    public FilterSelector(BuildSpec build, FailedTests failed) {
        this.failed = failed;
        filter = NameFilter.of(build.options);
        listing = build.request.isListing();
    }

    @Override
    public boolean isOn() {
        return listing || isPartial();
    }

    @Override
    public boolean isPartial() {
        return !filter.text.isEmpty();
    }

    @Override
    public void narrow(TestSpec spec, Choice choice) {
        choice.whyRealRun = Optional.of("rune.filter or rune:list asks for a real run");
        choice.search = new NameSearch(filter);
        if (filter.isExact && filter.namesRows() && choice.failedBefore.isEmpty()) {
            // A rerun command names a row by its position, which another row may have taken since.
            choice.failedBefore = failed.remembered(spec.module.key, spec.key);
        }
        if (choice.found.tests == null) {
            narrowClasses(choice, choice.search);
        } else {
            narrowTests(choice.found.tests, choice, choice.search);
        }
    }

    private void narrowTests(List<TestCase> all, Choice choice, NameSearch search) {
        List<TestCase> wanted = all.stream()
                .filter(test -> !choice.found.claimed.contains(test.className))
                .collect(toList());
        search.triedOn = wanted.stream().map(NameFilter::nameOf).collect(toList());
        filter.included.stream()
                .filter(entry ->
                        wanted.stream().anyMatch(test -> entry.takes(test) && choice.isLeftOut(List.of(test.unit()))))
                .forEach(entry -> search.matchedElsewhere.add(entry.text));
        choice.tests.removeIf(test -> !filter.takes(test));
        if (choice.tests.isEmpty()) {
            choice.skip(NO_MATCH);
        }
    }

    private void narrowClasses(Choice choice, NameSearch search) {
        Inventory found = choice.found;
        boolean opaque = found.mayHideTests();
        List<String> triedOn = new ArrayList<>();
        Set<List<String>> unmatched = new HashSet<>();
        for (List<String> group : found.groups) {
            List<DeclaredTests> tests = group.stream().map(found.declared).collect(toList());
            List<String> names =
                    tests.stream().flatMap(ofClass -> ofClass.names().stream()).collect(toList());
            triedOn.addAll(names);
            List<String> entries = filter.included.stream()
                    .filter(entry -> opaque || tests.stream().anyMatch(ofClass -> ofClass.mayMatch(entry, filter)))
                    .map(entry -> entry.text)
                    .collect(toList());
            if (choice.isLeftOut(group)) {
                filter.excluded.stream()
                        .filter(entry -> opaque || tests.stream().anyMatch(ofClass -> ofClass.mayMatch(entry)))
                        .forEach(entry -> search.excludedElsewhere.add(entry.text));
            }
            if (entries.isEmpty()) {
                unmatched.add(group);
            } else if (choice.isLeftOut(group)) {
                search.matchedElsewhere.addAll(entries);
            } else {
                search.declared.addAll(names);
                search.needsListing |=
                        opaque || !group.stream().allMatch(name -> filter.takesClass(name, found.declared.apply(name)));
            }
        }
        search.triedOn = triedOn;
        search.needsListing |= listing || found.is(Inventory.Trait.INDIVISIBLE) || !choice.bounds.isAssigned();
        choice.keepGroups(group -> !unmatched.contains(group), NO_MATCH);
    }
}
