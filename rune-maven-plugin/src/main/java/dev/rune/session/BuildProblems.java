package dev.rune.session;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rune.maven.GoalMessages;
import dev.rune.maven.GoalNames;
import dev.rune.maven.ProjectSources;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.report.BuildProblem;
import dev.rune.report.Dispatcher;
import dev.rune.report.console.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.exception.DefaultExceptionHandler;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Tells the reporters of each failure of the build that no test's result explains. */
public final class BuildProblems {
    /** Maven's words before a goal's own message only name the goal and the module. */
    private static final Pattern PREAMBLE = Pattern.compile("^Failed to execute goal .*?on project \\S+: ");

    private final MavenSession session;
    private final Path root;
    private final Dispatcher dispatcher;

    /** Each failure that has been looked at, and whether Maven's account of it would add nothing to Rune's. */
    private final Map<Throwable, Boolean> isTold = new ConcurrentHashMap<>();

    BuildProblems(MavenSession session, Path root, Dispatcher dispatcher) {
        this.session = session;
        this.root = root;
        this.dispatcher = dispatcher;
    }

    /** The goal is null if the module failed outside its goals. */
    public void moduleFailed(MavenProject project, @Nullable MojoExecution goal, Throwable failure) {
        Throwable cause = failure.getCause();
        if (goal != null && reportsFailedTests(project, goal)) {
            // Anything but a plain failure is about a lost JVM, whose exit code only Maven prints.
            isTold.put(failure, cause instanceof MojoFailureException);
            return;
        }
        GoalMessages messages = new GoalMessages(
                project.getArtifactId(),
                goal == null ? "" : GoalNames.shortName(goal),
                new ProjectSources(session, project, root)::placeIn);
        List<BuildProblem> errors = cause instanceof MojoFailureException
                        && cause.getClass().getName().endsWith("CompilationFailureException")
                ? messages.ofCompiler(requireNonNullElse(((MojoFailureException) cause).getLongMessage(), ""))
                : List.of();
        (errors.isEmpty() ? List.of(messages.ofOther(messageOf(failure))) : errors).forEach(dispatcher::problem);
        isTold.put(failure, failure instanceof LifecycleExecutionException);
    }

    /** Tells of a failure that belongs to no module, unless it has been told. */
    public void buildFailed(Throwable failure) {
        if (isTold.putIfAbsent(failure, failure instanceof MavenExecutionException && failure.getCause() == null)
                == null) {
            dispatcher.problem(BuildProblem.ofBuild(messageOf(failure)));
        }
    }

    public void tellTheRest() {
        List.copyOf(session.getResult().getExceptions()).forEach(this::buildFailed);
    }

    /** True if the build has failed, and the reporters know all that Maven would say about it. */
    public boolean areAllTold() {
        List<Throwable> failures = session.getResult().getExceptions();
        return !failures.isEmpty() && failures.stream().allMatch(failure -> isTold.getOrDefault(failure, false));
    }

    private boolean reportsFailedTests(MavenProject project, MojoExecution goal) {
        boolean verifies = SurefireSettings.isFailsafeVerify(goal);
        return (verifies || SurefireSettings.runsTests(goal))
                && dispatcher.anyFailedIn(execution -> execution.group.equals(project.getGroupId())
                        && execution.module.equals(project.getArtifactId())
                        && execution.rerun.isFailsafe == (verifies || SurefireSettings.isFailsafe(goal))
                        && (verifies || execution.id.equals(goal.getExecutionId())));
    }

    private static String messageOf(Throwable failure) {
        String message = new DefaultExceptionHandler().handleException(failure).getMessage();
        return PREAMBLE.matcher(message)
                .replaceFirst("")
                .lines()
                .map(Words::printable)
                .collect(joining("\n"));
    }
}
