package dev.rune.extension;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.selection.Scope;
import dev.rune.worker.SurefireSwitches;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Refuses a build that would be green without the tests that only Rune can run. */
final class UnrunTests {
    private UnrunTests() {}

    /** Call where the whole build would run as stock. */
    static void checkWithoutRune(MavenSession session, String obstacle) throws MavenExecutionException {
        for (MavenProject project : session.getProjects()) {
            List<String> asked = askedOf(session, project, Options.HARNESS, Options.DOCTESTS, Options.FIXTURES);
            if (!asked.isEmpty()) {
                throw refusal(project, asked, obstacle + ". -Drune.skip builds without what only Rune runs.");
            }
        }
    }

    /** Rune's own kinds of test take their place in the lifecycle, and their settings, from Surefire's. */
    static void checkBesideSurefire(MavenSession session) throws MavenExecutionException {
        for (MavenProject project : session.getProjects()) {
            List<String> asked = new ArrayList<>(askedOf(session, project, Options.HARNESS, Options.DOCTESTS));
            if (Scope.of(session).runsBenchmarks()
                    && project.getDependencies().stream()
                            .anyMatch(library -> library.getArtifactId().equals("jmh-core"))) {
                asked.add("rune:bench");
            }
            if (!asked.isEmpty() && Scope.of(session).tests(project) && SurefireSwitches.isUnbound(project)) {
                throw refusal(
                        project,
                        asked,
                        "no phase runs Surefire there. Bind it, with <skip>true</skip> if it is to run nothing itself,"
                                + " or set rune.skip in that POM.");
            }
        }
    }

    /** The names of those options that ask for tests in the module. A parent's options are meant for its modules. */
    private static List<String> askedOf(MavenSession session, MavenProject project, Option<?>... options) {
        OptionValues values = new MavenOptions(session).of(project);
        boolean tested =
                !values.get(Options.SKIP) && !SurefireSwitches.areTestsSkipped(session, project) && hasSources(project);
        return Stream.of(options)
                .filter(option -> tested && values.isChanged(option))
                .map(Option::name)
                .collect(toList());
    }

    /** A packaging that runs tests counts whatever its folders hold, since its sources may yet be generated. */
    private static boolean hasSources(MavenProject project) {
        return !SurefireSwitches.isUnbound(project)
                || (!project.getPackaging().equals("pom")
                        && Stream.of(project.getCompileSourceRoots(), project.getTestCompileSourceRoots())
                                .flatMap(List::stream)
                                .anyMatch(root -> Files.isDirectory(
                                        Modules.basedir(project).resolve(root))));
    }

    private static MavenExecutionException refusal(MavenProject project, List<String> asked, String why) {
        return Narrowing.refusal("Rune can't run what " + project.getArtifactId() + " asks for ("
                + String.join(", ", asked) + "), as " + why);
    }
}
