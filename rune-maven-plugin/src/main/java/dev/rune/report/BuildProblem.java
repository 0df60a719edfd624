package dev.rune.report;

import dev.rune.report.failure.Place;
import java.util.Optional;

/** A failure outside the tests, such as one compile error. */
public final class BuildProblem {
    /** The module's artifactId, and the goal as in {@code compiler:compile}. Each is empty if none is to blame. */
    public final String module;

    public final String goal;
    public final String message;
    public final Optional<Place> place;

    /** True if the goal has logged this itself, as a compiler does. */
    public final boolean isLogged;

    public BuildProblem(String module, String goal, String message, Optional<Place> place, boolean isLogged) {
        this.module = module;
        this.goal = goal;
        this.message = message;
        this.place = place;
        this.isLogged = isLogged;
    }

    public static BuildProblem ofBuild(String message) {
        return new BuildProblem("", "", message, Optional.empty(), false);
    }
}
