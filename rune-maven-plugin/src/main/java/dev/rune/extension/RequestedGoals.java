package dev.rune.extension;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.maven.Phases;
import dev.rune.selection.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;

/** Reads and rewrites the goals on Maven's command line. */
final class RequestedGoals {
    private static final String PLUGIN = "dev.rune:rune-maven-plugin:";
    private static final Pattern RUNE_TEST = Pattern.compile("(rune:|dev\\.rune:rune-maven-plugin:)([^:]+:)?test");
    private static final Pattern RUNS_TESTS = Pattern.compile(
            "((before|after):)?(test|unit-test|prepare-package|package|(pre-|post-)?integration-test|verify|install|deploy|all)"
                    + "|.*surefire.*:test(@.*)?|.*failsafe.*:integration-test(@.*)?");

    private RequestedGoals() {}

    /** No settings.xml lists Rune's group, so Maven could not find the plugin by its prefix. */
    static List<String> rewrite(List<String> goals, String version) {
        return goals.stream()
                .map(goal -> RUNE_TEST.matcher(goal).matches() ? "test" : goal)
                .map(goal -> goal.matches("rune:[^:]+") ? PLUGIN + version + goal.substring("rune".length()) : goal)
                .collect(toList());
    }

    /** Takes the goals as the user gave them. */
    static boolean areOnlyForTests(List<String> goals) {
        return goals.stream().anyMatch(RUNE_TEST.asMatchPredicate())
                && goals.stream().allMatch(RUNE_TEST.asMatchPredicate().or("clean"::equals));
    }

    /** Takes rewritten goals. */
    static Set<Scope.Mode> modes(List<String> goals) {
        return Stream.of(Scope.Mode.values())
                .filter(mode -> goals.stream().anyMatch(goal -> asksFor(goal, mode)))
                .collect(toSet());
    }

    /** A mode applies to the tests that the other goals reach, or else to those of the test phase. */
    static List<String> withoutModes(List<String> goals) {
        List<String> others = goals.stream()
                .filter(goal -> Stream.of(Scope.Mode.values()).noneMatch(mode -> asksFor(goal, mode)))
                .collect(toCollection(ArrayList::new));
        if (!runsTests(others)) {
            // Goals that follow the mode may need what its tests leave, or publish.
            int place = (int) goals.stream().takeWhile(others::contains).count();
            others.add(Math.max(place, others.lastIndexOf("clean") + 1), "test");
        }
        return others;
    }

    private static boolean asksFor(String goal, Scope.Mode mode) {
        return goal.matches(Pattern.quote(PLUGIN) + "([^:]+:)?" + mode.goal());
    }

    static boolean runsTests(List<String> goals) {
        return goals.stream().anyMatch(goal -> RUNS_TESTS.matcher(goal).matches());
    }

    /** True if a phase runs the tests, and not only a goal that is named. */
    static boolean runsTestPhase(List<String> goals) {
        return runsTests(goals.stream().filter(goal -> !Phases.isUnbound(goal)).collect(toList()));
    }

    /** The goals that follow the last one that runs tests. */
    static List<String> afterTests(List<String> goals) {
        int first = goals.size();
        while (first > 0 && !RUNS_TESTS.matcher(goals.get(first - 1)).matches()) {
            first--;
        }
        return goals.subList(first, goals.size());
    }

    static boolean publishes(List<String> goals) {
        return deploys(goals) || goals.stream().anyMatch(goal -> goal.matches("(.*(install|after).*:)?install(@.*)?"));
    }

    static boolean deploysRelease(MavenSession session, List<String> goals) {
        return deploys(goals)
                && session.getProjects().stream()
                        .anyMatch(project -> !project.getArtifact().isSnapshot());
    }

    static boolean deploys(List<String> goals) {
        return goals.stream().anyMatch(goal -> goal.matches("(.*:)?deploy(@.*)?"));
    }
}
