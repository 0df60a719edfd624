package dev.rune.addons.coverage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.RequestedGoals;
import dev.rune.maven.affected.Git;
import dev.rune.maven.surefire.SurefireSwitches;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;

/** Makes sure, before a build starts, that its coverage rules will be judged, and judged before it publishes. */
public final class CoverageRules {
    private CoverageRules() {}

    /** True if the command line sets a threshold or a base, which turns coverage on. One that is set elsewhere does not. */
    public static boolean areAskedFor(MavenSession session, MavenOptions maven) {
        return Stream.of(Options.COVERAGE_FAIL_UNDER, Options.COVERAGE_FAIL_UNDER_CHANGED, Options.COVERAGE_BASE)
                        .anyMatch(option -> session.getUserProperties().containsKey(option.name)
                                && maven.ofBuild().isChanged(option)
                                && !Pattern.compile(Pattern.quote(option.name) + "\\b")
                                        .matcher(standingArguments(session))
                                        .find())
                && !maven.ofBuild().get(Options.NO_RUN)
                && !SurefireSwitches.areTestsSkipped(session, maven.top());
    }

    /** Returns the name of a threshold that the options set. */
    public static Optional<String> thresholdIn(OptionValues options) {
        return options.nameIfChanged(Options.COVERAGE_FAIL_UNDER)
                .or(() -> options.nameIfChanged(Options.COVERAGE_FAIL_UNDER_CHANGED));
    }

    /** Returns the name of a threshold that the build or one of its modules sets. */
    static Optional<String> threshold(MavenSession session, MavenOptions maven) {
        return session.getProjects().stream()
                .flatMap(project -> thresholdIn(maven.of(project)).stream())
                .findFirst();
    }

    public static void check(MavenSession session, MavenOptions maven, List<String> goals, Consumer<String> warning)
            throws MavenExecutionException {
        OptionValues options = maven.ofBuild();
        boolean measures = RequestedGoals.of(session).isMeasuring();
        boolean publishes = RequestedGoals.publishes(goals);
        Optional<String> threshold = threshold(session, maven);
        if (threshold.isPresent() && !measures && (publishes || options.isChanged(Options.SHARD))) {
            warning.accept(threshold.get() + " is not judged, as this build's goals lack rune:coverage.");
        }
        if (measures && !options.isChanged(Options.SHARD)) {
            checkBase(session, maven);
        }
        if (!options.isChanged(Options.SHARD) || RequestedGoals.of(session).isListing()) {
            return;
        }
        Optional<String> judged = threshold.filter(any -> measures);
        boolean ownCheck = session.getProjects().stream().anyMatch(project -> JacocoCheck.isBoundIn(session, project));
        if (publishes && (ownCheck || judged.isPresent())) {
            throw RequestedGoals.refusal("Only rune:merge can judge " + (ownCheck ? "jacoco:check" : judged.get())
                    + ", so a shard can't install or deploy. Run the shards with verify, and publish after the merge.");
        }
        if (!options.isChanged(Options.JSON) && judged.isPresent()) {
            throw RequestedGoals.refusal(
                    "Only rune:merge can judge " + judged.get() + ", so a shard needs -Drune.json.");
        }
    }

    private static void checkBase(MavenSession session, MavenOptions maven) throws MavenExecutionException {
        try {
            ChangeRule.of(maven.ofBuild()).check(new Git(maven.root(), MavenRuntime.environment(session)));
        } catch (IOException unknown) {
            throw RequestedGoals.refusal(ChangeRule.UNKNOWN + unknown.getMessage());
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
