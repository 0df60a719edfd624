package dev.rune.extension;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.maven.RequestedGoals;
import dev.rune.report.Execution;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.Request;
import java.util.List;
import org.apache.maven.execution.MavenSession;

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
}
