package dev.rune.model;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.joining;

import java.util.List;

/** What is known about why a test is flaky, and how often. */
public final class Flake {
    public static final Flake INTERMITTENT = new Flake(emptyList(), 0, 0);

    private final List<TestCase> polluters;
    private final int flakyRuns;
    private final int recentRuns;

    public Flake(List<TestCase> polluters, int flakyRuns, int recentRuns) {
        this.polluters = polluters;
        this.flakyRuns = flakyRuns;
        this.recentRuns = recentRuns;
    }

    /** The classes, or tests of its own class, after which the test was seen to fail. Usually one or none. */
    public List<TestCase> polluters() {
        return polluters;
    }

    /** The polluters' names, or else empty. */
    public String polluterNames() {
        return polluters.stream()
                .map(test -> test.name().equals(TestCase.WHOLE_CLASS) ? test.className() : test.fullName())
                .collect(joining(", "));
    }

    public String word() {
        return polluters.isEmpty() ? "intermittent" : "order-dependent";
    }

    /** In how many of the {@link #recentRuns()} the test was flaky. Both count this run. */
    public int flakyRuns() {
        return flakyRuns;
    }

    public int recentRuns() {
        return recentRuns;
    }
}
