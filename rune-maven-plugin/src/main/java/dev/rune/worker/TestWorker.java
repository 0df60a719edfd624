package dev.rune.worker;

import dev.rune.dispatch.Execution;
import dev.rune.dispatch.Suite;
import dev.rune.maven.GoalConfiguration;
import dev.rune.model.Batch;
import dev.rune.report.FailsafeSummary;
import dev.rune.report.StockReports;
import dev.rune.wire.JvmListener;
import dev.rune.wire.JvmServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Runs one execution's tests. Surefire's own mojo starts the JVMs, so its whole configuration applies, while their
 * results come to Rune.
 */
public final class TestWorker {
    private static final String FAILSAFE_HAS_RUN = "failsafe-in-progress";

    private final Workers workers;
    private final MavenSession session;
    private final SurefireSettings settings;
    private final Execution execution;
    private final ExecutionRecord record;
    private final ModuleTuning tuning;
    private volatile boolean anyJvmConnected;
    private @Nullable Exception postponedFailure;

    TestWorker(
            Workers workers,
            MavenSession session,
            SurefireSettings settings,
            Execution execution,
            ModuleTuning tuning) {
        this.workers = workers;
        this.session = session;
        this.settings = settings;
        this.execution = execution;
        this.tuning = tuning;
        record = new ExecutionRecord(execution, workers.dispatcher(), settings.reports());
    }

    /** The session whose current project is the copy that the tests run in. */
    public MavenSession session() {
        return session;
    }

    public void run() throws LifecycleExecutionException {
        workers.lifecycle().announce(session, settings.goal(), this::runAndJudge);
    }

    /** A failure of Failsafe's JVMs, which must wait until {@code post-integration-test} has cleaned up. */
    public @Nullable Exception postponedFailure() {
        return postponedFailure;
    }

    private void runAndJudge() throws Exception {
        long started = System.nanoTime();
        boolean failsafe = SurefireSettings.isFailsafe(settings.goal());
        Optional<String> fatal = Optional.of("");
        try {
            fatal = failsafe ? runFailsafe() : Verdict.fatal(record, runSurefire());
        } finally {
            boolean complete = fatal.isEmpty();
            tuning.finished(complete && record.counts().failed() == 0);
            long millis = (System.nanoTime() - started) / 1_000_000;
            workers.dispatcher()
                    .executionFinished(
                            execution, record.suites(), millis, complete, anyJvmConnected && tuning.isTuned());
        }
        if (failsafe) {
            fatal.ifPresent(message -> postponedFailure = new LifecycleExecutionException(
                    settings.goal(), session.getCurrentProject(), new MojoExecutionException(message)));
        } else if (fatal.isPresent()) {
            throw new MojoExecutionException(fatal.get());
        } else {
            judgeTests();
        }
    }

    private void judgeTests() throws MojoFailureException {
        GoalConfiguration configuration = settings.configuration();
        Optional<String> failure =
                Verdict.ofTests(record.counts(), configuration.number("failOnFlakeCount"), settings.reportsFolder(1));
        if (failure.isPresent() && !configuration.flag("testFailureIgnore")) {
            throw new MojoFailureException(failure.get());
        }
    }

    /** Returns Surefire's complaint about its JVMs, or empty. One that it makes before it starts any is thrown. */
    private String runSurefire() throws Exception {
        try {
            runMojo();
            return "";
        } catch (MojoFailureException | MojoExecutionException e) {
            if (!anyJvmConnected) {
                throw e;
            }
            String complaint = String.valueOf(e.getMessage());
            // Surefire hears of no test, so Rune judges failIfNoTests.
            boolean sawNoTests = complaint.startsWith("No tests were executed");
            if (sawNoTests && record.counts().total() == 0) {
                throw e;
            }
            return sawNoTests ? "" : complaint;
        }
    }

    /** Failsafe leaves the verdict on tests to its verify goal, through the summary file. */
    private Optional<String> runFailsafe() throws Exception {
        Path file = settings.configuration().file("summaryFile");
        PluginDescriptor plugin = settings.goal().getMojoDescriptor().getPluginDescriptor();
        if (!session.getPluginContext(plugin, session.getCurrentProject()).containsKey(FAILSAFE_HAS_RUN)
                && Files.isRegularFile(file)) {
            Files.delete(file);
        }
        String earlierFailure = FailsafeSummary.read(file).failure();
        runMojo();
        FailsafeSummary summary = FailsafeSummary.read(file);
        Optional<String> fatal =
                Verdict.fatal(record, summary.failure().equals(earlierFailure) ? "" : summary.failure());
        if (anyJvmConnected) {
            summary.add(record.counts());
            fatal.ifPresent(summary::setFailure);
            summary.write(file);
        }
        return fatal;
    }

    private void runMojo() throws Exception {
        Path ticket = workers.ticketFile(session.getCurrentProject());
        OutputSpool spool = workers.newSpool();
        StockReports surefiresOwn = new StockReports(settings.reportsFolder(1));
        // Surefire ends by putting back a copy from before its run, which would undo what goals beside it have set.
        Properties systemProperties = System.getProperties();
        try (JvmServer server = new JvmServer(
                (fork, properties) -> greet(fork, properties, spool),
                error -> record.fault("Rune lost track of a test JVM: " + error))) {
            server.ticket().write(ticket);
            workers.lifecycle().plugins().executeMojo(session, new WorkerGoal(settings, tuning.flags(), ticket));
        } finally {
            System.setProperties(systemProperties);
        }
        if (!anyJvmConnected && !surefiresOwn.readFresh().isEmpty()) {
            record.fault("The test JVMs never connected to Rune. Run with -Drune.skip to use Surefire alone.");
        }
        workers.dispatcher().checkReporters();
    }

    private JvmListener greet(int forkNumber, Map<String, String> systemProperties, OutputSpool spool) {
        anyJvmConnected = true;
        tuning.announce();
        return new JvmSession(
                record,
                name -> new Suite(name, forkNumber, systemProperties),
                List.of(Batch.ASSIGNED).iterator(),
                settings.retriesFailures(),
                spool,
                tuning::jvmFinished);
    }
}
