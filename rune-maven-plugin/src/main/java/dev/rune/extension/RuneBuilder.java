package dev.rune.extension;

import dev.rune.dispatch.Dispatcher;
import dev.rune.maven.MavenLifecycle;
import dev.rune.reactor.ReactorRun;
import dev.rune.worker.Workers;
import java.io.IOException;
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

/** Rune's builder. It keeps nothing between builds, since a daemon runs many. */
@Named(RuneBuilder.ID)
@Singleton
public final class RuneBuilder implements Builder {
    static final String ID = "rune";

    private final LifecycleModuleBuilder stockBuilder;
    private final BuildPluginManager plugins;

    @Inject
    public RuneBuilder(LifecycleModuleBuilder stockBuilder, BuildPluginManager plugins) {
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
        try (TempFolder temp = new TempFolder();
                RunReports reports = new RunReports(session, temp.path())) {
            Dispatcher dispatcher = reports.dispatcher();
            dispatcher.runStarted();
            dispatcher.checkReporters();
            try (RunTuning tuning = new RunTuning(session, temp.path(), dispatcher);
                    Workers workers = new Workers(
                            lifecycle(), dispatcher, tuning.ofTestJvms(), temp.path(), reports.xmlStyles())) {
                boolean aborted = true;
                try {
                    new ReactorRun(session, reactor, lifecycle(), workers).build(projects, taskSegments);
                    aborted = false;
                } finally {
                    dispatcher.runFinished(reactor.getResult().hasExceptions(), aborted);
                }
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
}
