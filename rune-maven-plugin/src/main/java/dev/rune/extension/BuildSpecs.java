package dev.rune.extension;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.maven.RequestedGoals;
import dev.rune.maven.affected.Git;
import dev.rune.option.Options;
import dev.rune.plan.shard.GuessedTimes;
import dev.rune.plan.shard.RunTimings;
import dev.rune.report.Execution;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Reads what a build has been asked to do. */
final class BuildSpecs {
    private BuildSpecs() {}

    static BuildSpec read(MavenSession session, MavenOptions maven, List<String> tasks) {
        Request request = RequestedGoals.of(session);
        List<String> chosen = session.getProjects().stream()
                .map(Modules::key)
                .filter(request::tests)
                .sorted()
                .collect(toList());
        List<String> unasked = Features.kinds().stream()
                .filter(kind -> session.getAllProjects().stream()
                        .noneMatch(project ->
                                kind.askedBy(request, maven.of(project)).isPresent()))
                .map(kind -> Execution.SUREFIRE_KEY + kind.executionId())
                .collect(toList());
        boolean failsafe = RequestedGoals.reachFailsafe(tasks);
        return new BuildSpec(
                request,
                tasks,
                maven.ofBuild(),
                session.getUserProperties(),
                chosen,
                execution -> execution.startsWith(Execution.FAILSAFE_KEY) ? failsafe : !unasked.contains(execution));
    }

    /** Agents whose sources differ would guess differently, so a shard guesses only if a merge can check that. */
    static RunTimings timings(MavenSession session, MavenOptions maven, BuildSpec build) throws IOException {
        Optional<Path> file = maven.path(Options.TIMINGS);
        if (file.isPresent()) {
            return RunTimings.read(file.get());
        }
        if (build.options.get(Options.SHARD).isEmpty()
                || build.options.get(Options.JSON).isEmpty()) {
            return RunTimings.NONE;
        }
        // A workspace that is used again may have files that others lack.
        Set<Path> strays = new Git(Modules.root(session), MavenRuntime.environment(session)).untracked();
        GuessedTimes guessed = new GuessedTimes();
        for (MavenProject project : session.getProjects()) {
            Path sources = Path.of(project.getBuild().getTestSourceDirectory()).normalize();
            Set<Path> folders = new TreeSet<>(List.of(sources));
            Stream.of("kotlin", "groovy", "scala").map(sources::resolveSibling).forEach(folders::add);
            folders.removeIf(folder -> folder.startsWith(Modules.buildFolder(project)));
            for (Path folder : folders) {
                guessed.add(
                        Modules.key(project),
                        folder,
                        source -> Stream.iterate(source, Objects::nonNull, Path::getParent)
                                .noneMatch(strays::contains));
            }
        }
        return guessed.asTimings();
    }
}
