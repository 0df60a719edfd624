package dev.rune.run.pool;

import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.jvm.JvmSetup;
import dev.rune.jvm.Limits;
import dev.rune.jvm.Supervisor;
import dev.rune.jvm.output.OutputSpool;
import dev.rune.jvm.process.ProcessMarks;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Supplier;

/** Leases the test JVMs of one round, and owns what outlives a lease: their output on disk, and processes that they leave. */
public final class JvmPool implements Closeable {
    /** Rune waits this long past Surefire's exit limit, at which a JVM halts itself unless it is frozen or a test called exit. */
    private static final long EXIT_MARGIN_MILLIS = 2000;

    final Round round;
    final MavensProperties systemProperties = new MavensProperties();
    final ProcessMarks marks;
    private final OutputSpool spool;

    public JvmPool(Round round) throws IOException {
        this.round = round;
        spool = new OutputSpool(round.temp.resolve("output"), round.dispatcher::warning);
        marks = new ProcessMarks(round.temp);
    }

    /** Runs up to {@code forks} JVMs at a time, each of which serves one of the jobs. Returns when all have ended. */
    public Lease lease(PlannedTests tests, Purpose purpose, int forks, Supervisor supervisor, Supplier<Job> jobs)
            throws Exception {
        LeaseFiles files = new LeaseFiles(round.temp, tests.settings, purpose);
        JvmSetup setup = new JvmSetup(round.control, spool, marks, files.name, limits(tests), tests.settings.argLine());
        JvmGroup jvms = new JvmGroup(setup, supervisor, jobs, purpose != Purpose.REPLAY);
        Lease lease = new Lease(this, tests, purpose, files, jvms);
        round.control.awaitHold();
        if (supervisor.stop() == null) {
            marks.guard(round.dispatcher::warning);
            lease.run(forks, jobs);
        }
        return lease;
    }

    /** Lets Maven run a goal that is left to Surefire, with the attachments in its JVMs. */
    public void lendTo(PlannedTests tests, MavenLifecycle.GoalWork maven) throws Exception {
        SurefireSettings settings = tests.settings;
        ForkNumbers.share(round.lifecycle.plugins.getPluginRealm(
                settings.session, settings.goal.getMojoDescriptor().getPluginDescriptor()));
        settings.project.setContextValue(SurefireHooks.LENT, tests.attachments);
        try {
            maven.run();
        } finally {
            settings.project.setContextValue(SurefireHooks.LENT, null);
        }
    }

    /** Call when no test JVM is left, and the run has been reported. */
    @Override
    public void close() throws IOException {
        marks.close();
        spool.close();
    }

    private static Limits limits(PlannedTests tests) {
        if (tests.spec.is(TestSpec.Trait.DEBUGGED)) {
            return Limits.NONE;
        }
        OptionValues options = tests.spec.options;
        GoalConfiguration configuration = tests.settings.configuration;
        long test = options.get(Options.TEST_TIMEOUT);
        long slow = tests.spec.is(TestSpec.Trait.BENCHMARK) ? 0 : options.get(Options.SLOW);
        long life =
                options.get(Options.TIMEOUT) > 0 ? 0 : 1000L * configuration.number("forkedProcessTimeoutInSeconds");
        long exit = 1000L * configuration.number("forkedProcessExitTimeoutInSeconds") + EXIT_MARGIN_MILLIS;
        return new Limits(test, slow, life, test > 0 ? Math.min(exit, Math.max(test, EXIT_MARGIN_MILLIS)) : exit);
    }
}
