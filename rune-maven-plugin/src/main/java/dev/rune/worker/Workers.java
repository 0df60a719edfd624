package dev.rune.worker;

import static java.util.stream.Collectors.joining;

import dev.rune.dispatch.Completion;
import dev.rune.dispatch.Execution;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.report.ReportNaming;
import dev.rune.report.StockReports;
import dev.rune.report.SuiteXml;
import dev.rune.tuning.TestJvmTuning;
import dev.rune.workload.ExecutionRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Makes the workers of one build. In each session given to it, the current project is the module. */
public final class Workers {
    private static final List<Option<?>> NEED_A_WORKER = List.of(
            Options.TIMEOUT,
            Options.TEST_TIMEOUT,
            Options.SLOW,
            Options.RETRIES,
            Options.REPEAT,
            Options.QUARANTINE,
            Options.FAIL_ON_FLAKY,
            Options.LEAKS,
            Options.FAILED,
            Options.SCHEDULE,
            Options.CACHE);

    private final MavenLifecycle lifecycle;
    private final RunState run;
    private final TestJvmTuning tuning;
    private final Map<Execution, SuiteXml> xmlStyles;
    private final Set<String> noticed = ConcurrentHashMap.newKeySet();

    /** Each execution's way of naming tests in XML is put into the given map. */
    public Workers(MavenLifecycle lifecycle, RunState run, TestJvmTuning tuning, Map<Execution, SuiteXml> xmlStyles) {
        this.lifecycle = lifecycle;
        this.run = run;
        this.tuning = tuning;
        this.xmlStyles = xmlStyles;
    }

    public RunState run() {
        return run;
    }

    /** True if {@code rune.failed} leaves out all of the goal's tests. */
    public boolean isLeftOut(MavenProject project, MojoExecution goal) {
        return run.onlyFailed
                && run.failedTests
                        .selection(FailedSelection.keyOf(project), SurefireSettings.keyOf(goal))
                        .isEmpty();
    }

    /** Says why the goal's tests must be left to Surefire, if they must. */
    public Optional<String> stockReason(MavenSession session, MojoExecution goal) {
        return StockFallback.reason(session, new SurefireSettings(session, goal), lifecycle.plugins());
    }

    /** The session must be the goal's own, which no later goal changes. */
    public TestWorker newWorker(MavenSession session, MojoExecution goal) {
        SurefireSettings settings = new SurefireSettings(session, goal);
        Execution execution = Executions.describe(session, settings);
        xmlStyles.put(execution, settings.suiteXml());
        ModuleTuning moduleTuning = new ModuleTuning(session, settings, tuning, this::noticeOnce);
        return new TestWorker(
                lifecycle, new ExecutionContext(run, lifecycle.plugins(), session, settings, execution, moduleTuning));
    }

    /** Lets Maven run the goal, and then counts what Surefire reported. */
    public void runAsStock(MavenSession session, MojoExecution goal, String reason, MavenLifecycle.GoalWork maven)
            throws Exception {
        SurefireSettings settings = new SurefireSettings(session, goal);
        Execution execution = Executions.describe(session, settings);
        xmlStyles.put(execution, new SuiteXml(ReportNaming.PLAIN, Set.of()));
        if (Files.isDirectory(settings.configuration().file("testClassesDirectory"))) {
            run.dispatcher.notice(execution.label() + " runs as stock: " + reason + idleOptions(session));
        }
        ExecutionRecord record =
                new ExecutionRecord(execution, run.dispatcher, settings.reports(), UnaryOperator.identity());
        ForkNumbers.share(lifecycle
                .plugins()
                .getPluginRealm(session, goal.getMojoDescriptor().getPluginDescriptor()));
        StockReports reports = new StockReports(settings.reportsFolder(1));
        long started = Activities.now();
        boolean passed = false;
        try {
            maven.run();
            passed = true;
        } finally {
            long millis = Activities.now() - started;
            try {
                record.addStock(reports.readFresh());
            } catch (IOException e) {
                run.dispatcher.notice("Rune's totals leave out " + execution.label() + ". " + e.getMessage());
            }
            boolean complete = passed || record.counts().failed() > 0;
            record.results().forEach(run::stopIfFailingFast);
            run.failedTests.executionFinished(
                    FailedSelection.keyOf(session.getCurrentProject()),
                    SurefireSettings.keyOf(goal),
                    record.results(),
                    complete && !settings.isFiltered());
            run.dispatcher.executionFinished(
                    execution, record.suites(), millis, complete ? Completion.COMPLETE : Completion.INCOMPLETE, false);
        }
    }

    private static String idleOptions(MavenSession session) {
        OptionValues options = new MavenOptions(session).of(session.getCurrentProject());
        String names = NEED_A_WORKER.stream()
                .filter(options::isChanged)
                .map(Option::name)
                .collect(joining(", "));
        return names.isEmpty() ? "" : " No effect there: " + names + ".";
    }

    private void noticeOnce(String text) {
        if (noticed.add(text)) {
            run.dispatcher.notice(text);
        }
    }
}
