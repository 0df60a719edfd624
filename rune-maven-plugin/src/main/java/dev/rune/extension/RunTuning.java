package dev.rune.extension;

import static java.util.stream.Collectors.joining;

import dev.rune.dispatch.Dispatcher;
import dev.rune.history.HomeFolder;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.Options;
import dev.rune.tuning.MavenJvmTuning;
import dev.rune.tuning.TestJvmTuning;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Starts a build's tuning, and at the end saves what was learnt. */
final class RunTuning implements AutoCloseable {
    private final HomeFolder home;
    private final TestJvmTuning testJvms;
    private final @Nullable MavenJvmTuning mavenJvm;

    RunTuning(MavenSession session, Path tempFolder, Dispatcher dispatcher, HomeFolder home) {
        MavenOptions options = new MavenOptions(session);
        this.home = home;
        testJvms = new TestJvmTuning(home.root());
        if (options.ofBuild().get(Options.TUNE_JVM) && !MavenRuntime.isLongLived(session)) {
            String modules = session.getProjects().stream()
                    .map(MavenProject::getArtifactId)
                    .collect(joining(","));
            mavenJvm = new MavenJvmTuning(home.root(), modules + session.getGoals());
            mavenJvm.start(tempFolder, dispatcher::notice);
        } else {
            mavenJvm = null;
        }
    }

    TestJvmTuning ofTestJvms() {
        return testJvms;
    }

    @Override
    public void close() {
        try {
            if (mavenJvm != null) {
                mavenJvm.finish();
            }
            testJvms.save();
        } catch (IOException e) {
            home.unwritable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
