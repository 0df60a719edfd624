package dev.rune.extension;

import static java.util.stream.Collectors.toList;

import dev.rune.extension.watch.Pass;
import dev.rune.maven.LastWords;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.Options;
import dev.rune.plan.shard.RunTimings;
import dev.rune.run.pool.Spares;
import dev.rune.session.History;
import dev.rune.session.Round;
import dev.rune.session.RunReports;
import dev.rune.session.TempFolder;
import dev.rune.session.Warmth;
import dev.rune.session.Watcher;
import dev.rune.spec.BuildSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.LifecycleModuleBuilder;
import org.apache.maven.lifecycle.internal.ProjectBuildList;
import org.apache.maven.lifecycle.internal.ReactorBuildStatus;
import org.apache.maven.lifecycle.internal.ReactorContext;
import org.apache.maven.lifecycle.internal.TaskSegment;
import org.apache.maven.lifecycle.internal.builder.Builder;
import org.apache.maven.plugin.BuildPluginManager;
import org.codehaus.plexus.PlexusContainer;

/** Rune's builder. A daemon runs many builds, so it keeps only what can't go stale. */
@Named(RuneBuilder.ID)
@Singleton
public final class RuneBuilder implements Builder {
    static final String ID = "rune";

    private final LifecycleModuleBuilder stockBuilder;
    private final BuildPluginManager plugins;
    private final PlexusContainer container;
    private final LastWords lastWords;
    private final Warmth warmth = new Warmth();
    private final DaemonSpares daemonSpares = new DaemonSpares();

    @Inject
    public RuneBuilder(
            LifecycleModuleBuilder stockBuilder,
            BuildPluginManager plugins,
            PlexusContainer container,
            LastWords lastWords) {
        this.lastWords = lastWords;
        this.container = container;
        this.stockBuilder = stockBuilder;
        this.plugins = plugins;
    }

    void sessionEnded(MavenSession session) {
        lastWords.sessionEnded(session);
    }

    MavenLifecycle lifecycle() {
        return new MavenLifecycle(stockBuilder, plugins, container);
    }

    @Override
    public void build(
            MavenSession session,
            ReactorContext reactor,
            ProjectBuildList projects,
            List<TaskSegment> segments,
            ReactorBuildStatus status) {
        try {
            runRound(session, reactor, projects, segments);
        } catch (IOException e) {
            reactor.getResult().addException(new MavenExecutionException(e.getMessage(), e));
        } catch (InterruptedException e) {
            reactor.getResult().addException(e);
            Thread.currentThread().interrupt();
        } catch (Exception | Error e) {
            // If an Error went past here, Maven would print BUILD SUCCESS before it.
            reactor.getResult()
                    .addException(new MavenExecutionException(
                            "Rune failed: " + e + ". Run with -Drune.skip to use stock Maven.", e));
        }
    }

    private void runRound(
            MavenSession session, ReactorContext reactor, ProjectBuildList projects, List<TaskSegment> segments)
            throws Exception {
        MavenOptions maven = new MavenOptions(session);
        Optional<Pass> pass = Pass.of(session);
        if (pass.isPresent() && !pass.get().awaitTurn(session, maven)) {
            return;
        }
        Watcher watcher = pass.isPresent() ? pass.get() : Watcher.NONE;
        // The tasks come from the segments, which also hold a POM's default goal.
        List<String> tasks = segments.stream()
                .flatMap(segment -> segment.getTasks().stream())
                .map(Object::toString)
                .collect(toList());
        BuildSpec spec = BuildSpecs.read(session, maven, tasks);
        // The timings are read first, since a report or clean may replace their file.
        RunTimings timings = BuildSpecs.timings(session, maven, spec);
        Optional<Spares> spares =
                pass.isPresent() ? pass.map(Pass::spares) : daemonSpares.buildBegins(session, maven, spec);
        try (TempFolder temp = watcher.folder().isPresent()
                        ? TempFolder.in(watcher.folder().get())
                        : new TempFolder(maven.path(Options.HOME).orElseThrow(), Modules.root(session));
                RunReports reports = new RunReports(session, maven, spec, timings, temp.path, lastWords, watcher)) {
            reports.dispatcher.runStarted();
            try {
                reports.dispatcher.checkReporters();
                History history = new History(maven, spec, timings, reports.dispatcher::warning);
                Round round =
                        new Round(spec, session, reactor, lifecycle(), maven, reports, history, temp.path, warmth);
                new RoundRun(round, reports, spares).run(watcher.begin(round, projects), segments);
                reports.dispatcher.checkReporters();
                if (pass.isEmpty() && round.problems.areAllTold()) {
                    lastWords.replaceTrailer(session, reports.console);
                }
            } finally {
                // Reporters hear this end only if the round has not reported its own.
                reports.dispatcher.runFinished(true, false);
                daemonSpares.buildEnded();
            }
        }
    }
}
