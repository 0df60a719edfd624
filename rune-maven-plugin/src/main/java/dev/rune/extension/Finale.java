package dev.rune.extension;

import com.google.gson.JsonObject;
import dev.rune.bench.JmhArguments;
import dev.rune.console.Words;
import dev.rune.control.Stop;
import dev.rune.coverage.CoverageGate;
import dev.rune.coverage.CoverageReport;
import dev.rune.coverage.CoverageRun;
import dev.rune.coverage.JacocoCheck;
import dev.rune.coverage.Measurement;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.model.Problem;
import dev.rune.option.Options;
import dev.rune.reactor.ReactorRun;
import dev.rune.selection.Scope;
import dev.rune.worker.RunState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenExecutionResult;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.ReactorContext;

/** What follows a build's last module. Whatever goes wrong here fails the build. */
final class Finale {
    private final MavenSession session;
    private final MavenExecutionResult result;
    private final RunState run;
    private final CoverageGate gate;
    private final MavenOptions options;
    private final Optional<Path> benchFile;

    /** Made before the build, so that bad arguments for JMH are refused at once. */
    Finale(MavenSession session, MavenExecutionResult result, RunState run, CoverageGate gate) throws IOException {
        this.session = session;
        this.result = result;
        this.run = run;
        this.gate = gate;
        options = new MavenOptions(session);
        benchFile = Scope.of(session).runsBenchmarks()
                ? new JmhArguments(options.ofBuild().get(Options.ARGS))
                        .resultFile()
                        .map(options.root()::resolve)
                        .or(() -> options.reportPath(Options.BENCH_JSON, "bench.json"))
                : Optional.empty();
    }

    /** Any thread may call this, and more than once. */
    void closeFixtures() {
        try {
            for (Problem problem : run.fixtures().close()) {
                problem.trace().lines().forEach(run.dispatcher()::warning);
                fail(problem.message() + ".");
            }
        } catch (IOException e) {
            fail("Rune cannot close the fixtures: " + e);
        } catch (InterruptedException e) {
            fail("Rune was interrupted while it closed the fixtures.");
            Thread.currentThread().interrupt();
        }
    }

    /** A shard gives what it has measured to the merge, and leaves the threshold to that. */
    void reportCoverage(BiConsumer<String, JsonObject> forMerge) throws IOException {
        if (!gate.checks().isEmpty()) {
            forMerge.accept(JacocoCheck.FIELD, gate.checks());
        }
        CoverageRun coverage = run.coverage();
        // Under rune.affected there may be no module to measure.
        if (coverage == null
                || run.control().stop() != null
                || session.getProjects().stream().noneMatch(Scope.of(session)::tests)) {
            return;
        }
        if (result.hasExceptions() && options.ofBuild().get(Options.FAIL_FAST).orElse(true)) {
            run.dispatcher()
                    .warning(
                            "There is no coverage report, as the build failed. -Drune.failFast=false reports what ran.");
            return;
        }
        Measurement measured = coverage.collect(run.dispatcher()::warning);
        List<String> shortfalls = new CoverageReport(session, measured).publish(run.dispatcher());
        if (options.ofBuild().isChanged(Options.SHARD)) {
            forMerge.accept(Measurement.FIELD, measured.toJson());
            run.dispatcher()
                    .notice("That is one shard's coverage. rune:merge reports the whole, and applies the threshold.");
        } else {
            shortfalls.forEach(this::fail);
        }
    }

    /** Runs the goals that have waited for the threshold, if the build is still green. */
    void publish(MavenLifecycle lifecycle, ReactorContext reactor) throws Exception {
        if (!result.hasExceptions()
                && run.control().stop() == null
                && run.noMatch().isEmpty()) {
            gate.open(lifecycle, reactor);
        } else if (gate.holdsAny()) {
            run.dispatcher().warning("Nothing was installed or deployed, as the build has failed.");
        }
    }

    void runBenchmarks(ReactorRun build) throws Exception {
        if (!Scope.of(session).runsBenchmarks() || result.hasExceptions()) {
            return;
        }
        build.runBenchmarks();
        if (!run.benchResults().anyFound()
                && !result.hasExceptions()
                && !options.ofBuild().get(Options.NO_RUN)
                && !Scope.of(session).isNarrowedToModules()) {
            fail("rune:bench has found no JMH benchmark in this build's modules.");
        } else if (!Scope.of(session).isListing()) {
            run.dispatcher().printed(run.benchResults().report(benchFile));
            benchFile.ifPresent(file -> run.dispatcher().notice("Wrote " + file));
        }
    }

    /** Adds the reasons that no module has given. */
    void judge() {
        Stop stop = run.control().stop();
        if (stop != null && !result.hasExceptions()) {
            fail(stop.reason() + ".");
        }
        try {
            run.warnOfIdleQuarantine(session.getAllProjects());
        } catch (IOException e) {
            run.dispatcher().warning("Rune cannot check the names in rune.quarantine: " + e);
        }
        if (!result.hasExceptions()) {
            run.warnOfIdleGlobs();
            run.noMatch().ifPresent(this::fail);
        }
    }

    private void fail(String message) {
        result.addException(new MavenExecutionException(Words.printable(message), (Throwable) null));
    }
}
