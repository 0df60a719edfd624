package dev.rune.extension;

import static java.util.stream.Collectors.toList;

import dev.rune.caching.BuildCache;
import dev.rune.control.RunControl;
import dev.rune.control.SignalWatch;
import dev.rune.coverage.CoverageGate;
import dev.rune.dispatch.Dispatcher;
import dev.rune.history.HomeFolder;
import dev.rune.jit.MavenJvmTuning;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.option.Options;
import dev.rune.reactor.ReactorRun;
import dev.rune.worker.RunState;
import dev.rune.worker.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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

/** Rune's builder. It keeps nothing between builds, since a daemon runs many. */
@Named(RuneBuilder.ID)
@Singleton
public final class RuneBuilder implements Builder {
    static final String ID = "rune";

    private final LifecycleModuleBuilder stockBuilder;
    private final BuildPluginManager plugins;
    private final PlexusContainer container;

    @Inject
    public RuneBuilder(LifecycleModuleBuilder stockBuilder, BuildPluginManager plugins, PlexusContainer container) {
        this.container = container;
        this.stockBuilder = stockBuilder;
        this.plugins = plugins;
    }

    MavenLifecycle lifecycle() {
        return new MavenLifecycle(stockBuilder, plugins);
    }

    @Override
    public void build(
            MavenSession session,
            ReactorContext reactor,
            ProjectBuildList projects,
            List<TaskSegment> taskSegments,
            ReactorBuildStatus status) {
        try (TempFolder temp = new TempFolder(home(session), Modules.root(session));
                RunReports reports = new RunReports(session, temp.path())) {
            Dispatcher dispatcher = reports.dispatcher();
            dispatcher.runStarted();
            dispatcher.checkReporters();
            HomeFolder home = new HomeFolder(home(session), dispatcher::warning);
            RunControl control = new RunControl(status::halt);
            if (new MavenOptions(session).ofBuild().get(Options.TUNE_JVM) && !MavenRuntime.isLongLived(session)) {
                MavenJvmTuning.start(dispatcher::notice);
            }
            try (BuildCache cache = new BuildCache(
                            session,
                            container,
                            dispatcher,
                            home,
                            RequestedGoals.deploysRelease(session, tasksOf(taskSegments)));
                    RunState run = new RunState(session, dispatcher, control, home, cache, temp.path())) {
                cache.checkSystem();
                CoverageGate gate =
                        new CoverageGate(session, RequestedGoals.afterTests(tasksOf(taskSegments)), dispatcher::notice);
                Workers workers = new Workers(lifecycle(), run, gate, reports.xmlStyles());
                ReactorRun build = new ReactorRun(session, reactor, lifecycle(), workers);
                Finale finale = new Finale(session, reactor.getResult(), run, gate);
                supervise(session, reactor, run, finale, () -> {
                    try {
                        build.build(projects, taskSegments);
                    } finally {
                        finale.closeFixtures();
                    }
                    finale.reportCoverage(reports::attach);
                    finale.publish(lifecycle(), reactor);
                    finale.runBenchmarks(build);
                });
            } finally {
                // Heard only if the build never began.
                dispatcher.runFinished(true, false);
            }
            dispatcher.checkReporters();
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

    private static Path home(MavenSession session) {
        return new MavenOptions(session).path(Options.HOME).orElseThrow();
    }

    /** Runs the build, and reports its end however it comes. */
    private static void supervise(
            MavenSession session, ReactorContext reactor, RunState run, Finale finale, MavenLifecycle.GoalWork build)
            throws Exception {
        Dispatcher dispatcher = run.dispatcher();
        boolean aborted = true;
        try (SignalWatch signals = new SignalWatch(run.control(), () -> {
            finale.closeFixtures();
            dispatcher.runFinished(true, true);
            run.failedTests().save();
        })) {
            // A daemon's signals are not about this build.
            if (!MavenRuntime.isLongLived(session)) {
                signals.install();
            }
            build.run();
            finale.judge();
            aborted = false;
        } finally {
            dispatcher.runFinished(reactor.getResult().hasExceptions(), aborted);
        }
    }

    /** The segments hold a POM's default goal too. */
    private static List<String> tasksOf(List<TaskSegment> segments) {
        return segments.stream()
                .flatMap(segment -> segment.getTasks().stream())
                .map(Object::toString)
                .collect(toList());
    }
}
