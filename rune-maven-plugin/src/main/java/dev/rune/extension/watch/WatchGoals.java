package dev.rune.extension.watch;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.RequestedGoals;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.maven.MavenExecutionException;

/** The goals of a watch's builds, from those on the command line. */
final class WatchGoals {
    private static final String TESTS = "rune:test";
    private static final Pattern REFUSED =
            Pattern.compile("(rune:|dev\\.rune:rune-maven-plugin:)(?!(.*:)?(watch|test|coverage)$).*");

    private final List<String> first;
    private final List<String> later;

    WatchGoals(List<String> given) throws MavenExecutionException {
        if (RequestedGoals.publishes(given)) {
            throw RequestedGoals.refusal("rune:watch never installs or deploys. Give it no later phase than verify.");
        }
        Optional<String> refused =
                given.stream().filter(REFUSED.asMatchPredicate()).findFirst();
        if (refused.isPresent()) {
            throw RequestedGoals.refusal("rune:watch can't be given with " + refused.get() + ".");
        }
        boolean hasTests = RequestedGoals.runsTests(given);
        first = given.stream()
                .filter(goal -> !hasTests || !RequestedGoals.isWatch(goal))
                .map(goal -> RequestedGoals.isWatch(goal) || goal.equals("test") ? TESTS : goal)
                .distinct()
                .collect(toList());
        later = first.stream().filter(goal -> !goal.equals("clean")).collect(toList());
    }

    /** Only the first build that runs to its end cleans. */
    List<String> ofWholeBuild(boolean hasCleaned) {
        return hasCleaned ? later : first;
    }

    /** Later phases put jars on the class path, so what their tests have used says nothing of a build that ends at test. */
    boolean allowQuickPass() {
        return RequestedGoals.makeNoArtifact(later);
    }

    List<String> ofQuickPass() {
        return List.of(TESTS);
    }
}
