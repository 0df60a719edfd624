package dev.rune.run;

import dev.rune.maven.GoalNames;
import java.io.IOException;
import java.util.List;
import dev.rune.maven.MavenLifecycle;
import org.apache.maven.project.MavenProject;
import dev.rune.maven.MavenRuntime;
import org.apache.maven.execution.MavenSession;
import dev.rune.maven.Modules;
import org.apache.maven.plugin.MojoExecution;
import dev.rune.option.Option;
import dev.rune.option.Options;
import dev.rune.session.Round;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.spec.TestSpec;
import static java.util.stream.Collectors.toList;

/** Decides when a module's test JVM is started while the module compiles. */
public final class SpareJvms {
    /** Under these a JVM must be traced from its start, is not the usual one, or would be beyond a limit of the user's. */
    private static final List<Option<?>> OBSTACLES =
            List.of(Options.CACHE, Options.IMPACTED, Options.FAILED, Options.SCHEDULE, Options.JOBS, Options.TEST_JOBS, Options.GROUP);

    private final TestRunner runner;
    private final Round round;

    /** A daemon's own code is compiled already, so it leaves a core to the JVM that starts. */
    private final boolean isWorthIt;

    SpareJvms(TestRunner runner) {
        this.runner = runner;
        round = runner.round;
        isWorthIt = round.spec.request.isOnlyForTests
                && !round.spec.request.isNarrowedToModules()
                && MavenRuntime.isMvnd(round.session)
                && Runtime.getRuntime().availableProcessors() > 1;
    }

    /** Call before each of a module's goals. The session's current project is the module. */
    public void beforeGoal(MavenSession session, MavenLifecycle.Goals goals, MojoExecution goal) throws Exception {
        if (!isWorthIt) {
            return;
        }
        runner.pool.awaitScan(Modules.key(session.getCurrentProject()));
        List<MojoExecution> tests = goals.all.stream().filter(SurefireSettings::runsTests).collect(toList());
        // Surefire skips a second execution with the first one's configuration, which a spare would hide from it.
        if (GoalNames.shortName(goal).equals("compiler:compile")
                && goal.getExecutionId().equals("default-compile")
                && tests.size() == 1
                && runner.pool.hasRoomForSpare()
                && mayStartAhead(new SurefireSettings(session, tests.get(0)))) {
            goals.resolveFor(goal);
            runner.pool.startSpare(runner.reader.foresee(new SurefireSettings(goals.copyFor(tests.get(0)), tests.get(0))));
        }
    }

    public void moduleEnded(MavenProject project) throws IOException {
        runner.pool.releaseSpare(Modules.key(project));
    }

    private boolean mayStartAhead(SurefireSettings settings) {
        TestSpec spec = runner.reader.spec(settings);
        return !settings.isSkipped()
                // An earlier Surefire does not tell when it has listed the classes.
                && settings.isAtLeast("3.0.0-M5")
                && OBSTACLES.stream().noneMatch(spec.options::isChanged)
                && runner.planner.skips(spec).isEmpty()
                && runner.stockReason(settings.session, settings.goal).isEmpty();
    }
}
