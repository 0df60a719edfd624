package dev.rune.worker;

import static java.util.stream.Collectors.toList;

import dev.rune.dispatch.Execution;
import dev.rune.history.FailedTests;
import dev.rune.history.HomeFolder;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.selection.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Finds what {@code rune.failed} means for a build. */
public final class FailedSelection {
    private static final Pattern REACHES_FAILSAFE = Pattern.compile(
            "((before|after):)?((post-)?integration-test|verify|install|deploy|all)|.*failsafe.*:integration-test(@.*)?");

    private FailedSelection() {}

    public static FailedTests history(MavenSession session, HomeFolder home) {
        Set<String> profiles = new TreeSet<>(new MavenOptions(session).profiles());
        Path root = new MavenOptions(session).root();
        return new FailedTests(home, root + " " + profiles, reachedExecutions(session));
    }

    /** Tells by its key in history whether the build's goals reach an execution. */
    static Predicate<String> reachedExecutions(MavenSession session) {
        boolean failsafe = session.getGoals().stream()
                .anyMatch(goal -> REACHES_FAILSAFE.matcher(goal).matches());
        return execution -> execution.startsWith(Execution.FAILSAFE_KEY)
                ? failsafe
                : Stream.of(OwnGoal.Kind.values())
                        .filter(kind -> execution.endsWith("@" + kind.executionId()))
                        .allMatch(kind ->
                                session.getAllProjects().stream().anyMatch(project -> kind.isWanted(session, project)));
    }

    /** The build's modules in which something failed. */
    public static List<MavenProject> modules(MavenSession session, FailedTests history) {
        Set<String> failed = history.modules();
        return session.getProjects().stream()
                .filter(project -> failed.contains(Modules.key(project))
                        && Scope.of(session).tests(project))
                .collect(toList());
    }

    /** Leaves out of the build the modules that neither failed nor are needed by one that did. */
    public static void trimReactor(MavenSession session, FailedTests history) {
        List<MavenProject> failed = modules(session, history);
        if (!failed.isEmpty()) {
            Scope.trimReactor(session, failed);
        }
    }
}
