package dev.rune.worker;

import static java.util.Objects.requireNonNullElse;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.option.Options;
import dev.rune.tuning.JitFlags;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** The JIT flags of one execution's JVMs. */
final class ModuleTuning {
    private final Consumer<String> noticeOnce;
    private final List<String> flags;

    ModuleTuning(MavenSession session, SurefireSettings settings, Consumer<String> noticeOnce) {
        this.noticeOnce = noticeOnce;
        MavenProject project = session.getCurrentProject();
        MavenOptions options = new MavenOptions(session);

        // Integration tests are often long, and may measure the product's speed.
        boolean allowed = options.of(project).get(Options.TUNE_JVM)
                && !SurefireSettings.isFailsafe(settings.goal())
                && !(settings.goal() instanceof OwnGoal)
                && !settings.isDebugged();
        flags = allowed ? JitFlags.besides(userOptions(options, settings)) : List.of();
    }

    List<String> flags() {
        return flags;
    }

    void announce() {
        if (!flags.isEmpty()) {
            noticeOnce.accept("Rune adds " + String.join(" ", flags) + " to test JVMs (rune.tuneJvm).");
        }
    }

    static String userOptions(MavenOptions options, SurefireSettings settings) {
        GoalConfiguration configuration = settings.configuration();
        StringJoiner all = new StringJoiner(" ");
        for (String variable : JitFlags.OPTION_VARIABLES) {
            all.add(requireNonNullElse(options.environment(variable), ""));
            all.add(configuration.text("environmentVariables", variable));
        }
        return all.add(settings.argLine()).toString();
    }
}
