package dev.rune.extension;

import static java.util.stream.Collectors.toCollection;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.maven.RequestedGoals;
import dev.rune.maven.surefire.SurefireSwitches;
import dev.rune.option.Options;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Refuses a build that would be green without the tests that only Rune can run. */
final class UnrunTests {
    private final MavenSession session;
    private final MavenOptions maven;

    UnrunTests(MavenSession session, MavenOptions maven) {
        this.session = session;
        this.maven = maven;
    }

    /** Refuses a build that has to run as stock, if a module asks for tests or fixtures that only Rune runs. */
    void checkWithoutRune(String obstacle) throws MavenExecutionException {
        for (MavenProject project : session.getProjects()) {
            List<String> asked = kindsAskedOf(project);
            maven.of(project)
                    .nameIfChanged(Options.FIXTURES)
                    .filter(name -> isTested(project))
                    .ifPresent(asked::add);
            refuseAny(asked, project, obstacle + ". -Drune.skip builds without what only Rune runs.");
        }
    }

    /** Refuses a kind of test in a module without Surefire, as a kind takes its phase and settings from Surefire. */
    void checkBesideSurefire() throws MavenExecutionException {
        for (MavenProject project : session.getProjects()) {
            if (maven.module(project).isChosen && SurefireSwitches.isUnbound(project)) {
                refuseAny(
                        kindsAskedOf(project),
                        project,
                        "no phase runs Surefire there. Bind it, with <skip>true</skip> if it is to run nothing itself,"
                                + " or set rune.skip in that POM.");
            }
        }
    }

    private List<String> kindsAskedOf(MavenProject project) {
        return Features.kinds().stream()
                .filter(kind -> kind.mayBeIn(project) && (kind.isBenchmark() || isTested(project)))
                .flatMap(kind -> kind.askedBy(RequestedGoals.of(session), maven.of(project)).stream())
                .collect(toCollection(ArrayList::new));
    }

    /** True if the module may have tests, as it has sources or runs Surefire. A parent's options are for its modules. */
    private boolean isTested(MavenProject project) {
        boolean hasSources = !project.getPackaging().equals("pom")
                && Stream.of(project.getCompileSourceRoots(), project.getTestCompileSourceRoots())
                        .flatMap(List::stream)
                        .anyMatch(root ->
                                Files.isDirectory(Modules.basedir(project).resolve(root)));
        return !maven.of(project).get(Options.SKIP)
                && !SurefireSwitches.areTestsSkipped(session, project)
                && (hasSources || !SurefireSwitches.isUnbound(project));
    }

    private static void refuseAny(List<String> asked, MavenProject project, String why) throws MavenExecutionException {
        if (!asked.isEmpty()) {
            throw RequestedGoals.refusal("Rune can't run what " + project.getArtifactId() + " asks for ("
                    + String.join(", ", asked) + "), as " + why);
        }
    }
}
