package dev.rune.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.model.TestCase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tests that an execution has, as far as they are known before a JVM starts. */
public final class Inventory {
    /** The inventory of an execution whose classes were not read, because no selector needs them. */
    public static final Inventory UNREAD =
            new Inventory(List.of(), Set.of(), "", Set.of(), DeclaredTests::unknown, null);

    /** What limits the choice among an execution's classes. */
    public enum Trait {
        /** The execution runs whole or not at all. */
        INDIVISIBLE,
        /** Some tests may come from other classes than these. */
        INCOMPLETE,
        /** An engine names its tests in a way that class files don't tell. */
        OPAQUE,
        /** All the classes that Surefire would find belong to other kinds of test. */
        ALL_CLAIMED
    }

    /** The classes, in groups that must run together. */
    final List<List<String>> groups;

    /** The classes that Surefire must leave to other kinds of test. */
    final Set<String> claimed;

    /** Why the execution is indivisible, if that is worth saying. */
    final String obstacle;

    final Function<String, DeclaredTests> declared;

    /** The tests one by one, or null where only a JVM can list them. */
    final @Nullable List<TestCase> tests;

    Impact impact = Impact.unjudged("Rune records only Surefire's and Failsafe's tests");

    private final Set<Trait> traits;

    /** {@code tests} is null where the classes are given to a test framework, which finds the tests itself. */
    public Inventory(
            List<List<String>> groups,
            Set<String> claimed,
            String obstacle,
            Set<Trait> traits,
            Function<String, DeclaredTests> declared,
            @Nullable List<TestCase> tests) {
        this.groups = groups;
        this.claimed = claimed;
        this.obstacle = obstacle;
        this.traits = traits;
        this.declared = declared;
        this.tests = tests;
    }

    /** Returns an inventory of tests that are known one by one. Only those of the wanted classes can be chosen. */
    public static Inventory ofTests(List<TestCase> all, Predicate<String> wanted) {
        Map<Boolean, List<TestCase>> byWish = all.stream().collect(partitioningBy(test -> wanted.test(test.className)));
        List<List<String>> groups = requireNonNull(byWish.get(true)).stream()
                .map(TestCase::unit)
                .distinct()
                .map(List::of)
                .collect(toList());
        Set<String> unwanted = requireNonNull(byWish.get(false)).stream()
                .map(each -> each.className)
                .collect(toSet());
        return new Inventory(groups, unwanted, "", Set.of(), DeclaredTests::unknown, all);
    }

    /** Returns a copy that knows what has changed for each class. */
    public Inventory with(Impact known) {
        Inventory copy = new Inventory(groups, claimed, obstacle, traits, declared, tests);
        copy.impact = known;
        return copy;
    }

    boolean mayHideTests() {
        return is(Trait.OPAQUE) || is(Trait.INCOMPLETE);
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
