package dev.rune.spec;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the goals on the command line ask of a build, and which modules it tests. It is complete before the build starts. */
public final class Request {
    /** Rune's goals that change how a build's tests run, in place of running as goals. */
    public enum Mode {
        LIST,
        COVERAGE,
        BENCH;

        public String goal() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A round of a watch is two builds. */
    public enum Pass {
        /** The build is no part of a watch. */
        ONLY,
        /** The build runs the impacted tests, and may cut corners, since it never has the last word. */
        QUICK,
        /** The build does all that a fresh one would, and records what its tests use. */
        CONFIRMING
    }

    public Pass pass = Pass.ONLY;

    public final Set<Mode> modes = EnumSet.noneOf(Mode.class);

    /** True if {@code rune:test} is the only goal, apart from {@code clean}. */
    public boolean isOnlyForTests;

    /** True if one of Rune's goals is given, and nothing that could package or publish. */
    public boolean makesNoArtifact;

    /** Says which modules are tested and why, or is empty. */
    public String notice = "";

    private boolean onlyBenchmarks;

    private @Nullable Set<String> tested;

    /** Adds modes. Under {@code rune:bench}, tests run only if another goal reaches them. */
    public void ask(Set<Mode> wanted, boolean otherGoalsRunTests) {
        modes.addAll(wanted);
        onlyBenchmarks = modes.contains(Mode.BENCH) && !modes.contains(Mode.COVERAGE) && !otherGoalsRunTests;
    }

    /** Takes the modules by their keys, and a sentence that explains the choice. */
    public void testOnly(Set<String> modules, String why) {
        tested = modules;
        notice = why;
    }

    public boolean isListing() {
        return modes.contains(Mode.LIST);
    }

    public boolean isMeasuring() {
        return modes.contains(Mode.COVERAGE) && !isListing();
    }

    public boolean runsBenchmarks() {
        return modes.contains(Mode.BENCH);
    }

    public boolean runsOnlyBenchmarks() {
        return onlyBenchmarks;
    }

    public boolean isNarrowedToModules() {
        return tested != null;
    }

    public boolean tests(String module) {
        return tested == null || tested.contains(module);
    }
}
