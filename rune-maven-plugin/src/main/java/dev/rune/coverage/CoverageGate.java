package dev.rune.coverage;

import com.google.gson.JsonObject;
import dev.rune.maven.GoalNames;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.selection.Scope;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.maven.execution.BuildFailure;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.lifecycle.internal.ReactorContext;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/**
 * Takes the goals that must wait for the coverage of all tests. A shard's {@code jacoco:check} waits for the merge, and
 * under a threshold of Rune's, whatever may publish waits for the end of the build.
 */
public final class CoverageGate {
    private static final Set<String> PUBLISHING = Set.of(
            "org.apache.maven.plugins:maven-install-plugin:install",
            "org.apache.maven.plugins:maven-deploy-plugin:deploy");

    private final boolean holdsPublishing;
    private final boolean leavesChecksToMerge;
    private final List<String> tasksAfterTests;
    private final Consumer<String> notices;
    /** By goal, since a module may go over its goals twice. */
    private final Map<MojoExecution, Held> held = new LinkedHashMap<>();

    private final JsonObject checks = new JsonObject();

    /** The tasks are those of the command line that follow the last one that runs tests. */
    public CoverageGate(MavenSession session, List<String> tasksAfterTests, Consumer<String> notices) {
        this.tasksAfterTests = tasksAfterTests;
        this.notices = notices;
        OptionValues options = new MavenOptions(session).ofBuild();
        holdsPublishing = Scope.of(session).isMeasuring() && hasThreshold(session);
        leavesChecksToMerge = options.isChanged(Options.SHARD) && options.isChanged(Options.JSON);
    }

    /** True if the build or one of its modules sets {@code rune.coverage.failUnder}. */
    public static boolean hasThreshold(MavenSession session) {
        return session.getProjects().stream()
                .anyMatch(project -> new MavenOptions(session).of(project).isChanged(Options.COVERAGE_FAIL_UNDER));
    }

    /** Never ask this of a goal that runs tests. */
    public boolean takes(MojoExecution goal) {
        return isForMerge(goal) || (holdsPublishing && mayPublish(goal));
    }

    /** The session's current project is the goal's module. */
    public synchronized void take(MavenSession session, MojoExecution goal) throws IOException {
        MavenProject project = session.getCurrentProject();
        if (!isForMerge(goal)) {
            if (held.isEmpty()) {
                notices.accept("Installing and deploying wait until rune.coverage.failUnder has been judged.");
            }
            held.put(goal, new Held(session, project, goal));
        } else if (!JacocoCheck.isSkipped(session, goal)) {
            checks.add(Modules.key(project) + "@" + goal.getExecutionId(), JacocoCheck.toJson(session, goal));
            notices.accept("jacoco:check of " + project.getArtifactId()
                    + " is left to rune:merge, which has the data of all shards.");
        }
    }

    /** What {@link JacocoCheck#judge} needs of this shard. */
    public synchronized JsonObject checks() {
        return checks;
    }

    public synchronized boolean holdsAny() {
        return !held.isEmpty();
    }

    /** Runs the goals that were held, in their order, up to the first that fails. Call when all modules have ended. */
    public void open(MavenLifecycle lifecycle, ReactorContext reactor) throws Exception {
        for (Held step : held.values()) {
            try {
                lifecycle.runAlone(reactor, step.session, step.project, step.goal);
            } catch (LifecycleExecutionException failure) {
                long millis = reactor.getResult().getBuildSummary(step.project).getTime();
                reactor.getResult()
                        .addException(failure)
                        .addBuildSummary(new BuildFailure(step.project, millis, failure));
                return;
            }
        }
    }

    private boolean isForMerge(MojoExecution goal) {
        return leavesChecksToMerge && JacocoCheck.is(goal);
    }

    private boolean mayPublish(MojoExecution goal) {
        String phase = goal.getLifecyclePhase();
        // A goal from the command line has no phase, and may be any plugin's way to publish.
        return phase == null
                ? tasksAfterTests.stream()
                        .anyMatch(task -> task.replaceFirst("@.*", "").endsWith(":" + goal.getGoal()))
                : phase.matches(".*(install|deploy)") || PUBLISHING.contains(GoalNames.fullName(goal));
    }

    private static final class Held {
        private final MavenSession session;
        private final MavenProject project;
        private final MojoExecution goal;

        Held(MavenSession session, MavenProject project, MojoExecution goal) {
            this.session = session;
            this.project = project;
            this.goal = goal;
        }
    }
}
