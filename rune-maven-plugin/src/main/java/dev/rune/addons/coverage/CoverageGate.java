package dev.rune.addons.coverage;

import com.google.gson.JsonObject;
import dev.rune.maven.GoalNames;
import dev.rune.maven.Modules;
import dev.rune.maven.RequestedGoals;
import dev.rune.option.Options;
import dev.rune.session.Round;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.execution.BuildFailure;
import org.apache.maven.execution.MavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/**
 * Takes the goals that must wait for the coverage of all tests. A shard's {@code jacoco:check} waits for the merge, and
 * under a threshold of Rune's, whatever may publish waits for the end of the build.
 */
final class CoverageGate {
    private static final Set<String> PUBLISHING = Set.of(
            "org.apache.maven.plugins:maven-install-plugin:install",
            "org.apache.maven.plugins:maven-deploy-plugin:deploy");

    /** This shard's data for each deferred {@code jacoco:check}, which the merge gives to {@link JacocoCheck#judge}. */
    final JsonObject checks = new JsonObject();

    private final Round round;
    /** The name of the option whose verdict publishing waits for. */
    private final Optional<String> threshold;

    /** The goals that wait, with their modules. A map holds each goal once, even if its module runs its goals twice. */
    private final Map<MojoExecution, MavenProject> held = new LinkedHashMap<>();

    CoverageGate(Round round) {
        this.round = round;
        threshold = CoverageRules.threshold(round.session, round.maven).filter(any -> round.spec.request.isMeasuring());
    }

    synchronized boolean takes(MavenSession ofModule, MojoExecution goal) throws IOException {
        MavenProject project = ofModule.getCurrentProject();
        if (round.spec.options.isChanged(Options.SHARD)
                && round.spec.options.isChanged(Options.JSON)
                && JacocoCheck.is(goal)) {
            if (!JacocoCheck.isSkipped(ofModule, goal)) {
                checks.add(Modules.key(project) + "@" + goal.getExecutionId(), JacocoCheck.toJson(ofModule, goal));
                round.dispatcher.notice("jacoco:check of " + project.getArtifactId()
                        + " is left to rune:merge, which has the data of all shards.");
            }
            return true;
        }
        if (threshold.isPresent() && mayPublish(goal)) {
            round.noticeOnce("Installing and deploying wait until " + threshold.get() + " has been judged.");
            held.put(goal, project);
        }
        return held.containsKey(goal);
    }

    /** In a green build, runs the goals that were held, in their order and up to the first that fails. */
    void open() throws Exception {
        if (round.hasFailed() && !held.isEmpty()) {
            round.dispatcher.warning("Nothing was installed or deployed, as the build has failed.");
            return;
        }
        MavenExecutionResult result = round.reactor.getResult();
        for (Map.Entry<MojoExecution, MavenProject> step : held.entrySet()) {
            MavenProject project = step.getValue();
            try {
                round.lifecycle.runAlone(round.reactor, round.session, project, step.getKey());
            } catch (LifecycleExecutionException failure) {
                long millis = result.getBuildSummary(project).getTime();
                result.addException(failure).addBuildSummary(new BuildFailure(project, millis, failure));
                return;
            }
        }
    }

    private boolean mayPublish(MojoExecution goal) {
        String phase = goal.getLifecyclePhase();
        // A goal from the command line has no phase, and may be any plugin's way to publish.
        return phase == null
                ? RequestedGoals.afterTests(round.spec.tasks).stream()
                        .anyMatch(task -> task.replaceFirst("@.*", "").endsWith(":" + goal.getGoal()))
                : phase.matches(".*(install|deploy)") || PUBLISHING.contains(GoalNames.fullName(goal));
    }
}
