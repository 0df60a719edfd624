package dev.rune.worker;

import dev.rune.dispatch.Execution;
import dev.rune.jvm.JvmSetup;
import dev.rune.jvm.Limits;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.model.Batch;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.workload.RetryPolicy;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.project.MavenProject;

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
        moduleKey = FailedSelection.keyOf(project);
        executionKey = SurefireSettings.keyOf(settings.goal());
        jvmSetup = new JvmSetup(
                run.control,
                run.spool,
                run.marks,
                LaunchFiles.nameOf(project.getId()),
                limits(options, settings),
                settings.argLine());
    }

    /** In milliseconds, and 0 for none. */
    long timeout() {
        return settings.isDebugged() ? 0 : options.get(Options.TIMEOUT);
    }

    RetryPolicy retryPolicy() {
        int retries = settings.isDebugged()
                ? 0
                : options.get(Options.RETRIES).orElse(settings.configuration().number("rerunFailingTestsCount"));
        return new RetryPolicy(retries, options.get(Options.REPEAT), run.failureBudget, settings.isSplit());
    }

    /** The tests to run. */
    Batch selection() {
        return run.onlyFailed
                ? run.failedTests.selection(moduleKey, executionKey).orElseThrow()
                : Batch.ASSIGNED;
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
                options.get(Options.SLOW),
                life,
                test > 0 ? Math.min(exit, Math.max(test, EXIT_MARGIN_MILLIS)) : exit);
    }
}
