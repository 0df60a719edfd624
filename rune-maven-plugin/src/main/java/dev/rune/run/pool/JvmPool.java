package dev.rune.run.pool;

import dev.rune.agent.LoadedClasses;
import dev.rune.inputs.BuildCache;
import dev.rune.inputs.Recording;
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
import dev.rune.spec.Request;
import dev.rune.spec.TestSpec;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Leases the test JVMs of one round, and owns what outlives a lease: their output on disk, and processes that they leave. */
public final class JvmPool implements Closeable {
    /** Rune waits this long past Surefire's exit limit, at which a JVM halts itself unless it is frozen or a test called exit. */
    private static final long EXIT_MARGIN_MILLIS = 2000;

    final Round round;
    final MavensProperties systemProperties = new MavensProperties();
    final ProcessMarks marks;
    private final OutputSpool spool;
    private final BuildCache cache;

    /** The spares of the watch or the daemon that this round belongs to, if any. */
    private final Optional<Spares> spares;

    private final List<Spare> taken = new CopyOnWriteArrayList<>();

    public JvmPool(BuildCache cache, Optional<Spares> spares) throws IOException {
        this.cache = cache;
        this.spares = spares;
        round = cache.round;
        spool = new OutputSpool(round.temp.resolve("output"), round.dispatcher::warning);
        marks = new ProcessMarks(round.temp);
    }

    /** Runs up to {@code forks} JVMs at a time, each of which serves one of the jobs. Returns when all have ended. */
    public Lease lease(PlannedTests tests, Purpose purpose, int forks, Supervisor supervisor, Supplier<Job> jobs)
            throws Exception {
        round.control.awaitHold();
        // A watch's spares are held to fewer conditions, so they don't get its last word.
        boolean takesSpare = round.spec.request.pass != Request.Pass.CONFIRMING
                && purpose == Purpose.WHOLE_RUN
                && supervisor.stop() == null;
        Spare spare = takesSpare && spares.isPresent()
                ? spares.get().take(tests, cache).orElse(null)
                : null;
        if (spare != null) {
            taken.add(spare);
            round.explain(tests.spec.options, tests.spec.execution.label, "has a JVM that was started ahead");
            Lease lease = newLease(tests, purpose, spare.files, spare.marks, supervisor, jobs);
            lease.run(1, jobs, spare);
            if (lease.jvms.anyConnected()) {
                spares.orElseThrow().ran(tests);
                return lease;
            }
        }
        Lease lease =
                newLease(tests, purpose, new LeaseFiles(round.temp, tests.settings, purpose), marks, supervisor, jobs);
        if (supervisor.stop() == null) {
            marks.guard(round.dispatcher::warning);
            if (Recording.of(tests.attachments).isEmpty()) {
                round.watcher.untracedTestsRun();
            }
            lease.run(forks, jobs, null);
            if (purpose == Purpose.WHOLE_RUN && lease.jvms.anyConnected()) {
                spares.ifPresent(all -> all.ran(tests));
            }
        }
        return lease;
    }

    private Lease newLease(
            PlannedTests tests,
            Purpose purpose,
            LeaseFiles files,
            ProcessMarks marked,
            Supervisor supervisor,
            Supplier<Job> jobs) {
        JvmSetup setup =
                new JvmSetup(round.control, spool, marked, files.name, limits(tests), tests.settings.argLine());
        return new Lease(this, tests, purpose, files, new JvmGroup(setup, supervisor, jobs, purpose != Purpose.REPLAY));
    }

    public void planned(PlannedTests tests) {
        spares.ifPresent(all -> all.planned(tests));
    }

    /** A whole run shows which classes a spare should load. */
    void askForLoadedClasses(PlannedTests tests, Purpose purpose, Path ticket) throws IOException {
        if (spares.isPresent() && purpose.isUsersOwn() && round.spec.request.pass != Request.Pass.QUICK) {
            Path link = Path.of(ticket + LoadedClasses.LIST_SUFFIX);
            Files.deleteIfExists(link);
            Files.createSymbolicLink(link, spares.get().classList(tests));
        }
    }

    /** Lets Maven run a goal that is left to Surefire, with the attachments in its JVMs. */
    public void lendTo(PlannedTests tests, MavenLifecycle.GoalWork maven) throws Exception {
        SurefireSettings settings = tests.settings;
        round.watcher.untracedTestsRun();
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
        for (Spare spare : taken) {
            spare.close();
        }
        try {
            if (spares.isPresent()) {
                spares.get().replenish(cache);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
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
