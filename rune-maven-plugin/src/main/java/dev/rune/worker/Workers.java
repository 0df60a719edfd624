package dev.rune.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.dispatch.Dispatcher;
import dev.rune.dispatch.Execution;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.ReportNaming;
import dev.rune.report.StockReports;
import dev.rune.report.SuiteXml;
import dev.rune.tuning.TestJvmTuning;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** What the test executions of one build share. In each session given to it, the current project is the module. */
public final class Workers implements Closeable {
    private final MavenLifecycle lifecycle;
    private final Dispatcher dispatcher;
    private final TestJvmTuning tuning;
    private final Path tempFolder;
    private final Map<Execution, SuiteXml> xmlStyles;
    private final Set<String> noticed = ConcurrentHashMap.newKeySet();
    private final List<OutputSpool> spools = new ArrayList<>();

    /** Each execution's way of naming tests in XML is put into the given map. */
    public Workers(
            MavenLifecycle lifecycle,
            Dispatcher dispatcher,
            TestJvmTuning tuning,
            Path tempFolder,
            Map<Execution, SuiteXml> xmlStyles) {
        this.lifecycle = lifecycle;
        this.dispatcher = dispatcher;
        this.tuning = tuning;
        this.tempFolder = tempFolder;
        this.xmlStyles = xmlStyles;
    }

    /** Says why the goal's tests must be left to Surefire, if they must. */
    public Optional<String> stockReason(MavenSession session, MojoExecution goal) {
        return StockFallback.reason(session, new SurefireSettings(session, goal), lifecycle.plugins());
    }

    /** The session must be the goal's own, which no later goal changes. */
    public TestWorker newWorker(MavenSession session, MojoExecution goal) {
        SurefireSettings settings = new SurefireSettings(session, goal);
        Execution execution = describe(session, settings);
        xmlStyles.put(execution, settings.suiteXml());
        return new TestWorker(
                this, session, settings, execution, new ModuleTuning(session, settings, tuning, this::noticeOnce));
    }

    /** Lets Maven run the goal, and then counts what Surefire reported. */
    public void runAsStock(MavenSession session, MojoExecution goal, String reason, MavenLifecycle.GoalWork maven)
            throws Exception {
        SurefireSettings settings = new SurefireSettings(session, goal);
        Execution execution = describe(session, settings);
        xmlStyles.put(execution, new SuiteXml(ReportNaming.PLAIN, Set.of()));
        if (Files.isDirectory(settings.configuration().file("testClassesDirectory"))) {
            dispatcher.notice(execution.label() + " runs as stock: " + reason);
        }
        ExecutionRecord record = new ExecutionRecord(execution, dispatcher, settings.reports());
        StockReports reports = new StockReports(settings.reportsFolder(1));
        long started = System.nanoTime();
        boolean passed = false;
        try {
            maven.run();
            passed = true;
        } finally {
            long millis = (System.nanoTime() - started) / 1_000_000;
            try {
                record.addStock(reports.readFresh());
            } catch (IOException e) {
                dispatcher.notice("Rune's totals leave out " + execution.label() + ". " + e.getMessage());
            }
            dispatcher.executionFinished(
                    execution,
                    record.suites(),
                    millis,
                    passed || record.counts().failed() > 0,
                    false);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        for (OutputSpool spool : spools) {
            spool.close();
        }
    }

    MavenLifecycle lifecycle() {
        return lifecycle;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    /** One name for a whole module, because Surefire skips an execution whose configuration it has already run. */
    Path ticketFile(MavenProject project) {
        return tempFolder.resolve(
                "ticket-" + UUID.nameUUIDFromBytes(project.getId().getBytes(UTF_8)));
    }

    synchronized OutputSpool newSpool() {
        OutputSpool spool = new OutputSpool(tempFolder.resolve("output-" + spools.size()));
        spools.add(spool);
        return spool;
    }

    private void noticeOnce(String text) {
        if (noticed.add(text)) {
            dispatcher.notice(text);
        }
    }

    private static Execution describe(MavenSession session, SurefireSettings settings) {
        MavenProject project = session.getCurrentProject();
        OptionValues options = new MavenOptions(session).of(project);
        String id = settings.goal().getExecutionId();
        String detail = SurefireSettings.isFailsafe(settings.goal()) && id.equals("default") ? "integration-test" : id;
        return new Execution(
                project.getGroupId(),
                project.getArtifactId(),
                id,
                project.getArtifactId() + (id.equals("default-test") ? "" : " (" + detail + ")"),
                options.get(Options.VERBOSE),
                options.get(Options.CAPTURE) && !settings.isDebugged());
    }
}
