package dev.rune.run;

import static java.util.stream.Collectors.toCollection;

import dev.rune.addons.JvmAddon;
import dev.rune.history.FailedTests;
import dev.rune.inputs.BuildCache;
import dev.rune.jvm.control.Stop;
import dev.rune.jvm.process.Memory;
import dev.rune.kinds.OwnGoal;
import dev.rune.kinds.PlannedTests;
import dev.rune.kinds.TestKind;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.Modules;
import dev.rune.maven.Phases;
import dev.rune.maven.surefire.FailsafeHandover;
import dev.rune.maven.surefire.StockFallback;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.model.Outcome;
import dev.rune.model.TestResult;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.option.Schedule;
import dev.rune.plan.FailedSelector;
import dev.rune.plan.FilterMatches;
import dev.rune.plan.Planner;
import dev.rune.report.console.Words;
import dev.rune.run.pool.JvmPool;
import dev.rune.run.pool.Spares;
import dev.rune.run.read.ReactorClasses;
import dev.rune.run.read.TestReader;
import dev.rune.schedule.Budget;
import dev.rune.session.Round;
import dev.rune.spec.ModuleSpec;
import dev.rune.spec.Request;
import dev.rune.spec.TestSpec;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Plans and runs the tests of one round. In each session given to it, the current project is the module. */
public final class TestRunner implements Closeable {
    public final Budget budget;
    public final BuildCache cache;

    final Round round;
    final Planner planner;
    final TestReader reader;
    final JvmPool pool;
    final Retrying retrying;
    final FilterMatches matches;

    private final List<TestKind> kinds;
    private final List<JvmAddon> addons;

    public TestRunner(
            Round round, Planner planner, List<TestKind> kinds, List<JvmAddon> addons, Optional<Spares> spares)
            throws IOException {
        this.round = round;
        this.planner = planner;
        this.kinds = kinds;
        this.addons = addons;
        cache = new BuildCache(round);
        reader = new TestReader(round, planner, kinds, addons, cache);
        retrying = new Retrying(round);
        matches = new FilterMatches(round.spec);
        budget = budget(round);
        pool = new JvmPool(cache, spares);
    }

    /** The module's goals, with the executions of the other kinds of test that it asks for. */
    public List<MojoExecution> withOwnGoals(MavenSession session, List<MojoExecution> goals) {
        return OwnGoal.addTo(goals, session, kinds, round);
    }

    /** Returns true if the goal must not run now, as the plan skips its tests or an add-on has taken it over. */
    public boolean leavesOut(MavenSession session, MojoExecution goal) throws IOException {
        boolean tested = round.spec.tests(round.maven.module(session.getCurrentProject()));
        if (SurefireSettings.runsTests(goal)) {
            return skips(new SurefireSettings(session, goal), tested);
        }
        for (JvmAddon addon : addons) {
            if (addon.takesOver(session, goal)) {
                return true;
            }
        }
        // Without tests, Failsafe could verify only a stale summary. A listing skips the integration phases too.
        return (SurefireSettings.isFailsafeVerify(goal) && !tested)
                || (round.spec.request.isListing() && Phases.isIntegration(goal.getLifecyclePhase()));
    }

    private boolean skips(SurefireSettings settings, boolean tested) throws IOException {
        TestSpec spec = reader.spec(settings);
        Optional<String> why = planner.skips(spec);
        if (why.isPresent() && !settings.isSkipped()) {
            round.explain(spec.options, spec.execution.label, Planner.skipped(spec, why.get()));
            if (tested) {
                new FailsafeHandover(settings).removeStaleSummary();
            }
        }
        return why.isPresent();
    }

    /** Says why the goal's tests must be left to Surefire, if they must. Surefire can't run those of another kind. */
    public Optional<String> stockReason(MavenSession session, MojoExecution goal) {
        OptionValues options = round.maven.moduleNow(session.getCurrentProject()).options;
        return OwnGoal.kindOf(goal).isPresent()
                ? Optional.empty()
                : StockFallback.reason(new SurefireSettings(session, goal), options, round.lifecycle.plugins);
    }

    /** Returns the execution of a goal. The session must be the goal's own, so that no later goal changes it. */
    public TestExecution newExecution(MavenSession session, MojoExecution goal) {
        return new TestExecution(this, new SurefireSettings(session, goal));
    }

    /** Lets Maven run the goal, and then counts what Surefire reported. */
    public void runAsStock(MavenSession session, MojoExecution goal, String reason, MavenLifecycle.GoalWork maven)
            throws Exception {
        new StockRun(this, new SurefireSettings(session, goal)).run(reason, maven);
    }

    /** Updates a module's failures in history. One outside its tests is forgotten only if all its tests have run. */
    public void moduleSucceeded(MavenProject project, List<MojoExecution> goals) {
        Set<String> executions = goals.stream()
                .filter(SurefireSettings::runsTests)
                .map(SurefireSettings::keyOf)
                .collect(toCollection(HashSet::new));
        if (!planner.runsAll(round.maven.module(project))) {
            executions.add(FailedTests.WHOLE_MODULE);
        }
        round.history.failed.moduleSucceeded(Modules.key(project), executions);
        round.watcher.moduleSucceeded(project);
    }

    /**
     * Call after the last test. Fails the round for the reasons that no module has given, and returns the filter's
     * entries that chose no test, which a merge of shards must judge.
     */
    public List<String> judge() {
        Stop stop = round.control.stop();
        if (stop != null && !round.hasFailed()) {
            round.fail(stop.reason + ".");
        }
        if (round.history.quarantine.wasAsked() && round.spec.request.pass != Request.Pass.QUICK) {
            warnOfIdleQuarantine();
            round.history.quarantined.saveAndFindSteady().forEach(round.dispatcher::steadyInQuarantine);
        }
        if (!round.hasFailed() && round.spec.request.pass != Request.Pass.QUICK) {
            matches.complaints(FailedSelector.narrows(round.spec, round.history.failed))
                    .forEach(round::fail);
        }
        return matches.leftToOtherShards();
    }

    /** Call when no test JVM is left, and the run has been reported. */
    @Override
    public void close() throws IOException {
        try (cache;
                pool) {
            round.history.failed.save();
        }
    }

    PlannedTests plan(TestSpec spec, SurefireSettings settings, boolean stock) throws IOException {
        PlannedTests tests = reader.plan(spec, settings, stock);
        pool.planned(tests);
        tests.plan.announce(spec.execution, round.dispatcher, matches);
        tests.plan.reasonsOfClasses().forEach(reason -> round.explain(spec.options, spec.execution.label, reason));
        return tests;
    }

    void stopIfFailingFast(TestResult result) {
        if (result.failsBuild() && round.spec.options.get(Options.FAIL_FAST).orElse(false)) {
            round.control.stop(new Stop(
                    Outcome.CANCELLED, "Stopped after " + Words.fullName(result.test) + " failed (rune.failFast)"));
        }
    }

    /** Warns of quarantine entries that name no test, even after a failure, which one may have been meant to excuse. */
    private void warnOfIdleQuarantine() {
        try (ReactorClasses classes = new ReactorClasses(round.session.getAllProjects())) {
            for (String entry : round.history.quarantine.idleEntries(classes::methodsOf)) {
                round.dispatcher.warning("No test in this build's modules has the name " + Words.printable(entry)
                        + " (rune.quarantine).");
            }
        } catch (IOException e) {
            round.dispatcher.warning("Rune cannot check the names in rune.quarantine: " + e);
        }
    }

    private static Budget budget(Round round) {
        OptionValues options = round.spec.options;
        Budget budget = Budget.of(
                Runtime.getRuntime().availableProcessors(),
                round.session.getRequest().getDegreeOfConcurrency(),
                options.get(Options.JOBS),
                options.get(Options.TEST_JOBS),
                options.get(Options.SCHEDULE) == Schedule.CLASSES);
        // Memory is limited only if Rune adds JVMs. Those of -T and forkCount would run under stock Maven too.
        boolean addsJvms = budget.testsOvertake()
                || round.session.getProjects().stream().map(round.maven::module).anyMatch(ModuleSpec::spreadsClasses);
        return addsJvms ? budget.withMemory(Memory.forTestJvms()) : budget;
    }
}
