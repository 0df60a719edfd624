package dev.rune.extension.mojo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.affected.Affected;
import dev.rune.option.OptionException;
import dev.rune.report.console.Words;
import java.io.IOException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Prints the affected modules as a list that -pl takes. Builds nothing. */
@Mojo(name = "affected", aggregator = true, threadSafe = true)
public final class AffectedMojo extends AbstractMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private @Nullable MavenSession session;

    /** Prints past Maven's log, so that -q leaves the list and nothing else. */
    @Override
    public void execute() throws MojoFailureException {
        MavenSession build = requireNonNull(session);
        try {
            new MavenOptions(build).ofBuild().check();
            Affected affected = Affected.in(build);
            getLog().info(Words.printable(affected.explanation));
            String list = build.getProjects().stream()
                    .filter(affected.modules::contains)
                    .map(project -> MavenOptions.selectorOf(build, project))
                    .collect(joining(","));
            if (!list.isEmpty()) {
                MavenRuntime.standardOutput(build).println(list);
            }
        } catch (IOException | OptionException e) {
            throw new MojoFailureException(Words.printable(String.valueOf(e.getMessage())), e);
        }
    }
}
