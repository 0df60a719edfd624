package dev.rune.extension;

import com.google.gson.JsonObject;
import dev.rune.addons.JvmAddon;
import dev.rune.jvm.control.SignalWatch;
import dev.rune.kinds.TestKind;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.Options;
import dev.rune.plan.FailedSelector;
import dev.rune.plan.Planner;
import dev.rune.reactor.ReactorRun;
import dev.rune.report.files.EventExtras;
import dev.rune.report.merge.Merge;
import dev.rune.run.TestRunner;
import dev.rune.run.pool.Spares;
import dev.rune.session.Round;
import dev.rune.session.RunReports;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.maven.lifecycle.internal.ProjectBuildList;
import org.apache.maven.lifecycle.internal.TaskSegment;

/** Takes one round from its first module to its last report. */
final class RoundRun {
    private final Round round;
    private final EventExtras extras;
    private final Optional<Spares> spares;
    private final List<TestKind> kinds = Features.kinds();
    private final List<JvmAddon> addons;

    RoundRun(Round round, RunReports reports, Optional<Spares> spares) throws IOException {
        this.spares = spares;
        this.round = round;
        extras = reports.extras;
        addons = Features.addons(round, reports);
    }

    /** Runs the round, and tells the reporters of its end even if it throws. */
    void run(ProjectBuildList projects, List<TaskSegment> segments) throws Exception {
        announceChoice();
        for (TestKind kind : kinds) {
            kind.check(round);
        }
        Planner planner = new Planner(round.spec, Features.selectors(round.spec, round.history));
        try (TestRunner runner = new TestRunner(round, planner, kinds, addons, spares)) {
            boolean aborted = true;
            try (SignalWatch signals = new SignalWatch(round.control, this::abort)) {
                // A daemon's signals are not about this build.
                if (!MavenRuntime.isLongLived(round.session)) {
                    signals.install();
                }
                buildAndJudge(runner, projects, segments);
                aborted = false;
            } catch (Exception e) {
                round.problems.buildFailed(e);
                throw e;
            } finally {
                round.problems.tellTheRest();
                round.dispatcher.runFinished(round.hasFailed(), aborted);
                round.catchUp();
            }
        }
    }

    private void buildAndJudge(TestRunner runner, ProjectBuildList projects, List<TaskSegment> segments)
            throws Exception {
        ReactorRun reactor = new ReactorRun(round, runner);
        try {
            reactor.build(projects, segments);
        } finally {
            closeAddons();
        }
        for (JvmAddon addon : addons) {
            addon.report();
        }
        if (!round.hasFailed()) {
            reactor.runBenchmarks();
        }
        for (TestKind kind : kinds) {
            kind.report(round);
        }
        JsonObject unmatched = new JsonObject();
        runner.judge().forEach(entry -> unmatched.addProperty(entry, true));
        extras.attach(Merge.UNMATCHED, unmatched);
        for (JvmAddon addon : addons) {
            addon.afterVerdict();
        }
    }

    private void announceChoice() {
        if (!round.spec.request.notice.isEmpty()) {
            round.dispatcher.notice(round.spec.request.notice);
        }
        if (round.spec.options.get(Options.FAILED)) {
            round.dispatcher.notice(
                    FailedSelector.narrows(round.spec, round.history.failed)
                            ? "Rune runs only the tests that failed last time (rune.failed)."
                            : "No failure is remembered for these modules and goals, so all tests run (rune.failed).");
        }
    }

    private void abort() {
        closeAddons();
        round.dispatcher.runFinished(true, true);
        round.history.failed.save();
    }

    private void closeAddons() {
        for (JvmAddon addon : addons) {
            try {
                addon.close();
            } catch (InterruptedException e) {
                round.fail("Rune was interrupted while it ended what it had started for the tests.");
                Thread.currentThread().interrupt();
            }
        }
    }
}
