package dev.rune.extension.mojo;

import static java.util.Objects.requireNonNull;

import dev.rune.maven.MavenRuntime;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Lists Rune's goals and options. */
@Mojo(name = "help", aggregator = true, requiresProject = false, threadSafe = true)
public final class HelpMojo extends AbstractMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private @Nullable MavenSession session;

    /** Prints past Maven's log, so that -q leaves the help and nothing else. */
    @Override
    public void execute() {
        MavenRuntime.standardOutput(requireNonNull(session)).println(Help.forConsole(MavenRuntime.runeVersion()));
    }
}
