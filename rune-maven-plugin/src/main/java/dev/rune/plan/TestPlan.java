package dev.rune.plan;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.TestCase;
import dev.rune.report.Dispatcher;
import dev.rune.report.Execution;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What one execution will do, and why. */
public final class TestPlan {
    /** What happens to the chosen tests. */
    public enum Action {
        SKIP,
        LIST,
        RUN,
        REUSE
    }

    public final Action action;

    /** What {@code rune.explain} prints after the execution's name. It is empty where there is nothing to explain. */
    public final String reason;

    /** True if the cache is to be asked. */
    public final boolean mayReuse;

    /** True if no option of this build leaves out tests that history should know of. */
    public final boolean isWhole;

    /** The classes that no JVM is to find. The empty name stands for tests without a class. */
    public final Set<String> leftOut;

    /** The tests to run in the classes that are not left out. These are all, unless {@code rune.failed} narrows them. */
    public final Batch bounds;

    /** The tests that failed last time, which must be looked for if they are asked for and have moved. */
    public final List<Address> failedBefore;

    /** The chosen tests of a kind that knows them one by one. */
    public final List<TestCase> tests;

    /** The top-level classes that are to run first, in this order. */
    public final List<String> order;

    public final NameSearch search;
    private final Choice choice;

    TestPlan(Action action, String reason, boolean mayReuse, boolean isWhole, Choice choice) {
        this.action = action;
        this.reason = reason;
        this.mayReuse = mayReuse;
        this.isWhole = isWhole;
        this.choice = choice;
        leftOut = Collections.unmodifiableSet(choice.leftOut);
        bounds = choice.bounds;
        failedBefore = choice.failedBefore;
        tests = List.copyOf(choice.tests);
        search = choice.search;
        order = choice.order;
    }

    public boolean startsJvms() {
        return action == Action.RUN || action == Action.LIST;
    }

    /** The plan once the cache has answered. */
    public TestPlan given(boolean hit, String why) {
        return new TestPlan(hit ? Action.REUSE : action, why, false, isWhole, choice);
    }

    /** Returns the classes that are not left out. */
    public List<String> chosenClasses() {
        return choice.found.groups.stream()
                .flatMap(List::stream)
                .filter(name -> !leftOut.contains(name))
                .collect(toList());
    }

    /** Returns what {@code rune.explain} prints of single classes. */
    public List<String> reasonsOfClasses() {
        Set<String> chosen = chosenClasses().stream().map(TestCase::topLevel).collect(toSet());
        return choice.reasons.entrySet().stream()
                .filter(reason -> action != Action.SKIP && chosen.contains(reason.getKey()))
                .map(reason -> reason.getKey() + " runs: " + reason.getValue())
                .collect(toList());
    }

    /** Returns the chosen classes that declare tests: empty if there can be no test, and an empty list if none is known. */
    public Optional<List<String>> classesWithTests() {
        Inventory found = choice.found;
        Stream<String> classes = found.tests != null
                ? choice.tests.stream().map(test -> test.className).distinct()
                : chosenClasses().stream()
                        .filter(name -> !found.declared.apply(name).names().isEmpty());
        return Optional.of(classes.collect(toList())).filter(names -> !names.isEmpty() || found.mayHideTests());
    }

    /** Tells the reporters how the classes are divided, and the filter what it was tried on. */
    public void announce(Execution execution, Dispatcher dispatcher, FilterMatches matches) {
        choice.notices.forEach(dispatcher::notice);
        if (choice.isPutOff) {
            dispatcher.putOff(execution);
        }
        Optional.ofNullable(choice.division).ifPresent(division -> dispatcher.divided(execution, division));
        Optional.ofNullable(choice.search.triedOn).ifPresent(matches::triedOn);
        matches.mayMatchElsewhere(choice.search);
    }
}
