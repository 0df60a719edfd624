package dev.rune.extension;

import static java.util.stream.Collectors.joining;

import dev.rune.dispatch.Dispatcher;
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
import org.slf4j.LoggerFactory;

/** Starts a build's tuning, and at the end saves what was learnt. */
final class RunTuning implements AutoCloseable {
    private final Path home;
    private final TestJvmTuning testJvms;
    private final @Nullable MavenJvmTuning mavenJvm;

    RunTuning(MavenSession session, Path tempFolder, Dispatcher dispatcher) {
        MavenOptions options = new MavenOptions(session);
        home = options.path(Options.HOME).orElseThrow();
        testJvms = new TestJvmTuning(home);
        if (options.ofBuild().get(Options.TUNE_JVM) && !MavenRuntime.isLongLived(session)) {
            String modules = session.getProjects().stream()
                    .map(MavenProject::getArtifactId)
                    .collect(joining(","));
            mavenJvm = new MavenJvmTuning(home, modules + session.getGoals());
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
            LoggerFactory.getLogger("dev.rune")
                    .warn("Rune cannot remember this build's timings in {} (rune.home): {}", home, e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
