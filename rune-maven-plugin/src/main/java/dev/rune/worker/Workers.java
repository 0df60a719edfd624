package dev.rune.worker;

import static java.util.stream.Collectors.toCollection;

import dev.rune.coverage.CoverageGate;
import dev.rune.dispatch.Execution;
import dev.rune.history.FailedTests;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.Modules;
import dev.rune.maven.Phases;
import dev.rune.report.ReportNaming;
import dev.rune.report.SuiteXml;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Makes the workers of one build. In each session given to it, the current project is the module. */
public final class Workers {
    private final MavenLifecycle lifecycle;
    private final RunState run;
    private final CoverageGate gate;
    private final Map<Execution, SuiteXml> xmlStyles;
    private final Set<String> noticed = ConcurrentHashMap.newKeySet();

    /** Each execution's way of naming tests in XML is put into the given map. */
    public Workers(MavenLifecycle lifecycle, RunState run, CoverageGate gate, Map<Execution, SuiteXml> xmlStyles) {
        this.lifecycle = lifecycle;
        this.run = run;
        this.gate = gate;
        this.xmlStyles = xmlStyles;
    }

    public RunState run() {
        return run;
    }

    /** True if the goal runs or judges tests, and Rune's options leave all of those out, or if it waits for coverage. */
    public boolean isLeftOut(MavenProject project, MojoExecution goal) {
        if (!SurefireSettings.runsTests(goal)) {
            // An earlier build's summary is all that Failsafe could verify. And a listing starts no server.
            return (SurefireSettings.isFailsafeVerify(goal) && !run.selection.tests(project))
                    || (run.selection.isListing() && Phases.isIntegration(goal.getLifecyclePhase()))
                    || gate.takes(goal);
        }
        return !run.selection.tests(project)
                || (run.selection.runsOnlyBenchmarks() && !OwnGoal.isBench(goal))
                || (run.onlyFailed
                        && run.failedTests
                                .selection(Modules.key(project), SurefireSettings.keyOf(goal))
                                .isEmpty());
    }

    /** Call in place of a goal that is left out, so that Failsafe does not go on to verify an earlier build's summary. */
    public void leaveOut(MavenSession session, MojoExecution goal) throws IOException {
        if (!SurefireSettings.runsTests(goal) && gate.takes(goal)) {
            gate.take(session, goal);
        } else if (SurefireSettings.isFailsafe(goal) && run.selection.tests(session.getCurrentProject())) {
            SurefireSettings settings = new SurefireSettings(session, goal);
            if (!settings.isSkipped()) {
                new FailsafeHandover(session, settings).removeStaleSummary();
            }
        }
    }

    /** Of a module that has succeeded. One that had failed to build still owes its tests, unless all could run now. */
    public Set<String> executionsToRemember(MavenProject project, List<MojoExecution> goals) {
        Set<String> executions = goals.stream()
                .filter(SurefireSettings::runsTests)
                .map(SurefireSettings::keyOf)
                .collect(toCollection(HashSet::new));
        if (!run.selection.runsAll(project)) {
            executions.add(FailedTests.WHOLE_MODULE);
        }
        return executions;
    }

    /** Says why the goal's tests must be left to Surefire, if they must. */
    public Optional<String> stockReason(MavenSession session, MojoExecution goal) {
        return StockFallback.reason(session, new SurefireSettings(session, goal), lifecycle.plugins());
    }

    /** The session must be the goal's own, which no later goal changes. */
    public TestWorker newWorker(MavenSession session, MojoExecution goal) {
        SurefireSettings settings = new SurefireSettings(session, goal);
        Execution execution = ExecutionLabels.describe(session, settings);
        xmlStyles.put(execution, settings.reports().suiteXml());
        settings.reports()
                .ownConsoleReporters()
                .forEach(type -> noticeOnce("Rune's console takes the place of " + type + ", which hears of no test."));
        ModuleTuning moduleTuning = new ModuleTuning(session, settings, this::noticeOnce);
        return new TestWorker(
                lifecycle, new ExecutionContext(run, lifecycle.plugins(), session, settings, execution, moduleTuning));
    }

    /** Lets Maven run the goal, and then counts what Surefire reported. */
    public void runAsStock(MavenSession session, MojoExecution goal, String reason, MavenLifecycle.GoalWork maven)
            throws Exception {
        SurefireSettings settings = new SurefireSettings(session, goal);
        Execution execution = ExecutionLabels.describe(session, settings);
        xmlStyles.put(execution, new SuiteXml(ReportNaming.PLAIN, Set.of()));
        new StockRun(run, lifecycle.plugins(), session, settings, execution).run(reason, maven);
    }

    private void noticeOnce(String text) {
        if (noticed.add(text)) {
            run.dispatcher.notice(text);
        }
    }
}
