package dev.rune.worker;

import dev.rune.dispatch.Execution;
import dev.rune.jvm.JvmSetup;
import dev.rune.jvm.Limits;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.model.Batch;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.option.Schedule;
import java.io.IOException;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** One execution of Surefire or Failsafe, with what Rune's options make of it. */
final class ExecutionContext {
    /** Surefire's JVMs halt themselves at their exit limit, unless they are frozen or were told to exit by a test. */
    private static final long EXIT_MARGIN_MILLIS = 2000;

    final RunState run;
    final BuildPluginManager plugins;
    /** Its current project is the copy that the tests run in. */
    final MavenSession session;

    final SurefireSettings settings;
    final Execution execution;
    final ModuleTuning tuning;
    final OptionValues options;
    final String moduleKey;
    final String executionKey;
    final JvmSetup jvmSetup;
    final Recording recording;
    final JvmExtras extras;
    /** As many as forkCount asks for and the budget allows. */
    final int forks;
    /** True if Rune deals the classes to the JVMs, and Surefire does not. */
    final boolean splitsClasses;

    /** Set when the tests are about to run. */
    volatile ClassChoice choice = ClassChoice.ALL;

    /** Replaces {@link #choice} in one of Rune's own executions. */
    volatile @Nullable OwnChoice own;

    ExecutionContext(
            RunState run,
            BuildPluginManager plugins,
            MavenSession session,
            SurefireSettings settings,
            Execution execution,
            ModuleTuning tuning) {
        this.run = run;
        this.plugins = plugins;
        this.session = session;
        this.settings = settings;
        this.execution = execution;
        this.tuning = tuning;
        MavenProject project = session.getCurrentProject();
        options = new MavenOptions(session).of(project);
        moduleKey = Modules.key(project);
        executionKey = SurefireSettings.keyOf(settings.goal());
        forks = settings.isDebugged() ? 1 : run.budget.allowedForks(settings.forkCount());
        extras = new JvmExtras(run, session, settings);
        splitsClasses = spreadsClasses(options)
                && !(settings.goal() instanceof OwnGoal)
                && !settings.isDebugged()
                && !run.onlyFailed
                && hasNoObstacle();
        recording = new Recording(run.tempFolder);
        jvmSetup = new JvmSetup(
                run.control, run.spool, run.marks, moduleKey, limits(options, settings), settings.argLine());
    }

    /** The classes of a module in a group share its port or database too, so they are kept apart as well. */
    static boolean spreadsClasses(OptionValues options) {
        return options.get(Options.SCHEDULE) == Schedule.CLASSES
                && options.get(Options.GROUP).isEmpty();
    }

    /** Says that the classes are not spread, although {@code rune.schedule} asks for it. */
    void keptTogether(String why) {
        run.dispatcher.notice(execution.label() + " is not split into batches: " + why + ".");
    }

    /** In milliseconds, and 0 for none. */
    long timeout() {
        return settings.isDebugged() ? 0 : options.get(Options.TIMEOUT);
    }

    /** Call when the tests are about to run. Returns false if no JVM need start. */
    boolean choose() throws IOException {
        if (settings.goal() instanceof OwnGoal) {
            own = new OwnChoice(this, ((OwnGoal) settings.goal()).kind);
            return !own.within(selection()).isEmpty();
        }
        choice = ClassChoice.make(run, session, settings, plugins, execution, false);
        return !choice.isEmpty();
    }

    /** True if this is one of Rune's own executions, and Surefire's may report on the class too. */
    boolean isSharedWithSurefire(String className) {
        OwnChoice chosen = own;
        return chosen != null && chosen.tests.isSharedWithSurefire(className);
    }

    /** The tests to run. */
    Batch selection() {
        return run.onlyFailed
                ? run.failedTests.selection(moduleKey, executionKey).orElseThrow()
                : Batch.ASSIGNED;
    }

    private boolean hasNoObstacle() {
        Optional<String> obstacle = settings.obstacleToBatches();
        obstacle.ifPresent(this::keptTogether);
        return obstacle.isEmpty();
    }

    private static Limits limits(OptionValues options, SurefireSettings settings) {
        if (settings.isDebugged()) {
            return Limits.NONE;
        }
        GoalConfiguration configuration = settings.configuration();
        long test = options.get(Options.TEST_TIMEOUT);
        long life =
                options.get(Options.TIMEOUT) > 0 ? 0 : 1000L * configuration.number("forkedProcessTimeoutInSeconds");
        long exit = 1000L * configuration.number("forkedProcessExitTimeoutInSeconds") + EXIT_MARGIN_MILLIS;
        return new Limits(
                test,
                OwnGoal.isBench(settings.goal()) ? 0 : options.get(Options.SLOW),
                life,
                test > 0 ? Math.min(exit, Math.max(test, EXIT_MARGIN_MILLIS)) : exit);
    }
}
