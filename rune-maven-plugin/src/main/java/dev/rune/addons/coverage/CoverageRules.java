package dev.rune.addons.coverage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.RequestedGoals;
import dev.rune.maven.surefire.SurefireSwitches;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Consumer;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;

/** Makes sure, before a build starts, that its coverage rules will be judged, and judged before it publishes. */
public final class CoverageRules {
    private CoverageRules() {}

    /** True if the command line sets a threshold, which turns coverage on. One that is set elsewhere does not. */
    public static boolean areAskedFor(MavenSession session, MavenOptions maven) {
        String name = Options.COVERAGE_FAIL_UNDER.name;
        return session.getUserProperties().containsKey(name)
                && maven.ofBuild().isChanged(Options.COVERAGE_FAIL_UNDER)
                && !maven.ofBuild().get(Options.NO_RUN)
                && !SurefireSwitches.areTestsSkipped(session, maven.top())
                && !standingArguments(session).contains(name);
    }

    /** True if the build or one of its modules sets {@code rune.coverage.failUnder}. */
    static boolean hasThreshold(MavenSession session, MavenOptions maven) {
        return session.getProjects().stream()
                .map(maven::of)
                .anyMatch(options -> options.isChanged(Options.COVERAGE_FAIL_UNDER));
    }

    public static void check(MavenSession session, MavenOptions maven, List<String> goals, Consumer<String> warning)
            throws MavenExecutionException {
        OptionValues options = maven.ofBuild();
        boolean measures = RequestedGoals.of(session).isMeasuring();
        boolean publishes = RequestedGoals.publishes(goals);
        boolean threshold = hasThreshold(session, maven);
        if (threshold && !measures && (publishes || options.isChanged(Options.SHARD))) {
            warning.accept("rune.coverage.failUnder is not judged, as this build's goals lack rune:coverage.");
        }
        if (!options.isChanged(Options.SHARD) || RequestedGoals.of(session).isListing()) {
            return;
        }
        boolean ownCheck = session.getProjects().stream().anyMatch(project -> JacocoCheck.isBoundIn(session, project));
        if (publishes && (ownCheck || (threshold && measures))) {
            throw RequestedGoals.refusal("Only rune:merge can judge "
                    + (ownCheck ? "jacoco:check" : "rune.coverage.failUnder")
                    + ", so a shard can't install or deploy. Run the shards with verify, and publish after the merge.");
        }
        if (!options.isChanged(Options.JSON) && threshold && measures) {
            throw RequestedGoals.refusal(
                    "Only rune:merge can judge rune.coverage.failUnder, so a shard needs -Drune.json.");
        }
    }

    private static String standingArguments(MavenSession session) {
        File root = session.getRequest().getMultiModuleProjectDirectory();
        try {
            return root == null ? "" : Files.readString(root.toPath().resolve(".mvn/maven.config"), ISO_8859_1);
        } catch (IOException none) {
            return "";
        }
    }
}
