package dev.rune.maven;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.spec.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;

/** Reads and rewrites the goals on Maven's command line. */
public final class RequestedGoals {
    private static final String PLUGIN = "dev.rune:rune-maven-plugin:";
    private static final Pattern RUNE_TEST = Pattern.compile("(rune:|dev\\.rune:rune-maven-plugin:)([^:]+:)?test");
    private static final Pattern RUNE_GOAL = Pattern.compile("(rune:|dev\\.rune:rune-maven-plugin:).*");
    private static final Pattern UP_TO_TESTS = Pattern.compile(
            "(pre-|post-)?clean|validate|initialize|(generate|process)-(test-)?(sources|resources|classes)|(test-)?compile|test");
    private static final Pattern RUNS_TESTS = Pattern.compile(
            "((before|after):)?(test|unit-test|prepare-package|package|(pre-|post-)?integration-test|verify|install|deploy|all)"
                    + "|.*surefire.*:test(@.*)?|.*failsafe.*:integration-test(@.*)?");

    private static final Pattern REACHES_FAILSAFE = Pattern.compile(
            "((before|after):)?((post-)?integration-test|verify|install|deploy|all)|.*failsafe.*:integration-test(@.*)?");

    private static final Pattern RUNE_WATCH = Pattern.compile("(rune:|dev\\.rune:rune-maven-plugin:)([^:]+:)?watch");

    private RequestedGoals() {}

    public static boolean isWatch(String goal) {
        return RUNE_WATCH.matcher(goal).matches();
    }

    /** Returns the build's request. It is stored in Maven's request, as in a daemon Rune's components outlive a build. */
    public static Request of(MavenSession session) {
        return (Request)
                session.getRequest().getData().computeIfAbsent(Request.class.getName(), first -> new Request());
    }

    /** Returns an exception that fails the build with only a message. */
    public static MavenExecutionException refusal(String message) {
        return new MavenExecutionException(message, (Throwable) null);
    }

    public static boolean reachFailsafe(List<String> goals) {
        return goals.stream().anyMatch(REACHES_FAILSAFE.asMatchPredicate());
    }

    /** Turns {@code rune:test} into a phase, and names Rune's other goals in full, as Maven can't resolve the prefix. */
    public static List<String> rewrite(List<String> goals, String version) {
        return goals.stream()
                .map(goal -> RUNE_TEST.matcher(goal).matches() ? "test" : goal)
                .map(goal -> goal.matches("rune:[^:]+") ? PLUGIN + version + goal.substring("rune".length()) : goal)
                .collect(toList());
    }

    /** True if {@code rune:test} is the only goal apart from {@code clean}. The goals must not be rewritten yet. */
    public static boolean areOnlyForTests(List<String> goals) {
        return goals.stream().anyMatch(RUNE_TEST.asMatchPredicate())
                && goals.stream().allMatch(RUNE_TEST.asMatchPredicate().or("clean"::equals));
    }

    /** True for Rune's goals with no more than the phases up to {@code test}. The goals must not be rewritten yet. */
    public static boolean makeNoArtifact(List<String> goals) {
        return goals.stream().anyMatch(RUNE_GOAL.asMatchPredicate())
                && goals.stream().allMatch(RUNE_GOAL.asMatchPredicate().or(UP_TO_TESTS.asMatchPredicate()));
    }

    /** Returns the modes that the goals ask for. The goals must have been through {@link #rewrite}. */
    public static Set<Request.Mode> modes(List<String> goals) {
        return Stream.of(Request.Mode.values())
                .filter(mode -> goals.stream().anyMatch(goal -> asksFor(goal, mode)))
                .collect(toSet());
    }

    /** Removes the goals that are modes. If no other goal runs tests, the test phase takes their place. */
    public static List<String> withoutModes(List<String> goals) {
        List<String> others = goals.stream()
                .filter(goal -> Stream.of(Request.Mode.values()).noneMatch(mode -> asksFor(goal, mode)))
                .collect(toCollection(ArrayList::new));
        if (!runsTests(others)) {
            // The phase goes where the mode was, since later goals may need what the tests leave, or may publish.
            int place = (int) goals.stream().takeWhile(others::contains).count();
            others.add(Math.max(place, others.lastIndexOf("clean") + 1), "test");
        }
        return others;
    }

    private static boolean asksFor(String goal, Request.Mode mode) {
        return goal.matches(Pattern.quote(PLUGIN) + "([^:]+:)?" + mode.goal());
    }

    public static boolean runsTests(List<String> goals) {
        return goals.stream().anyMatch(goal -> RUNS_TESTS.matcher(goal).matches());
    }

    /** True if a phase runs the tests, and not only a goal that is named. */
    public static boolean runsTestPhase(List<String> goals) {
        return runsTests(goals.stream().filter(goal -> !Phases.isUnbound(goal)).collect(toList()));
    }

    /** The goals that follow the last one that runs tests. */
    public static List<String> afterTests(List<String> goals) {
        int first = goals.size();
        while (first > 0 && !RUNS_TESTS.matcher(goals.get(first - 1)).matches()) {
            first--;
        }
        return goals.subList(first, goals.size());
    }

    public static boolean publishes(List<String> goals) {
        return deploys(goals) || goals.stream().anyMatch(goal -> goal.matches("(.*(install|after).*:)?install(@.*)?"));
    }

    public static boolean deploysRelease(MavenSession session, List<String> goals) {
        return deploys(goals)
                && session.getProjects().stream()
                        .anyMatch(project -> !project.getArtifact().isSnapshot());
    }

    static boolean deploys(List<String> goals) {
        return goals.stream().anyMatch(goal -> goal.matches("(.*:)?deploy(@.*)?"));
    }
}
