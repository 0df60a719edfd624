package dev.rune.model;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.joining;

import java.util.List;

/** What is known about why a test is flaky, and how often. */
public final class Flake {
    public static final Flake INTERMITTENT = new Flake(emptyList(), 0, 0);

    /** The classes, or tests of its own class, after which the test was seen to fail. Usually one or none. */
    public final List<TestCase> polluters;
    /** The test was flaky in this many of the {@link #recentRuns}. Both numbers include this run. */
    public final int flakyRuns;

    public final int recentRuns;

    public Flake(List<TestCase> polluters, int flakyRuns, int recentRuns) {
        this.polluters = polluters;
        this.flakyRuns = flakyRuns;
        this.recentRuns = recentRuns;
    }

    /** The polluters' names, or else empty. */
    public String polluterNames() {
        return polluters.stream()
                .map(test -> test.name.equals(TestCase.WHOLE_CLASS) ? test.className : test.fullName())
                .collect(joining(", "));
    }

    public String word() {
        return polluters.isEmpty() ? "intermittent" : "order-dependent";
    }
}
