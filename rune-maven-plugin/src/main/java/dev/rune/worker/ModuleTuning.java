package dev.rune.worker;

import static java.util.Objects.requireNonNullElse;

import dev.rune.jit.JitFlags;
import dev.rune.jit.MeasuringTests;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.option.Arguments;
import dev.rune.option.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Decides whether one execution's JVMs are tuned. */
final class ModuleTuning {
    private final MavenSession session;
    private final SurefireSettings settings;
    private final Consumer<String> noticeOnce;
    private boolean decided;
    private @Nullable Set<String> timedClasses;

    ModuleTuning(MavenSession session, SurefireSettings settings, Consumer<String> noticeOnce) {
        this.session = session;
        this.settings = settings;
        this.noticeOnce = noticeOnce;
    }

    /** Call when a JVM is about to start. Returns the classes that are to run untuned, or null if all are. */
    synchronized @Nullable Set<String> timedClasses(MeasuringTests measuring) throws IOException {
        if (!decided && isAllowed()) {
            timedClasses = measuring
                    .timedClasses(settings.configuration().file("testClassesDirectory"), helpers())
                    .orElse(null);
        }
        decided = true;
        return timedClasses;
    }

    synchronized void announce() {
        if (timedClasses != null) {
            noticeOnce.accept("Rune has test JVMs optimise only code that proves hot (rune.tuneJvm).");
        }
    }

    /** Integration tests are often long, and may measure the product's speed. */
    private boolean isAllowed() {
        MavenOptions options = new MavenOptions(session);
        return options.ofModule().get(Options.TUNE_JVM)
                && !SurefireSettings.isFailsafe(settings.goal())
                && !(settings.goal() instanceof OwnGoal)
                && !settings.isDebugged()
                && !JitFlags.userHasChosen(userOptions(options, settings));
    }

    private List<Path> helpers() {
        MavenProject project = session.getCurrentProject();
        List<Path> folders = new ArrayList<>(List.of(Path.of(project.getBuild().getOutputDirectory())));
        for (MavenProject other : session.getProjects()) {
            for (Artifact used : project.getArtifacts()) {
                if (used.getArtifactId().equals(other.getArtifactId())
                        && used.getGroupId().equals(other.getGroupId())) {
                    Build build = other.getBuild();
                    folders.add(Path.of(
                            used.hasClassifier() ? build.getTestOutputDirectory() : build.getOutputDirectory()));
                }
            }
        }
        return folders;
    }

    static String userOptions(MavenOptions options, SurefireSettings settings) {
        GoalConfiguration configuration = settings.configuration();
        StringJoiner all = new StringJoiner(" ");
        for (String variable : Arguments.JVM_VARIABLES) {
            all.add(requireNonNullElse(options.environment(variable), ""));
            all.add(configuration.text("environmentVariables", variable));
        }
        return all.add(settings.argLine()).toString();
    }
}
