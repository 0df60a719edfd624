package dev.rune.extension.mojo;

import static java.util.Objects.requireNonNull;

import dev.rune.extension.compare.Comparison;
import dev.rune.option.OptionException;
import dev.rune.report.console.Words;
import java.io.IOException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Builds copies of the project with stock Maven and with Rune, and compares results and times. */
@Mojo(name = "compare", aggregator = true, threadSafe = true)
public final class CompareMojo extends AbstractMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private @Nullable MavenSession session;

    @Override
    public void execute() throws MojoFailureException {
        try {
            Comparison.run(requireNonNull(session));
        } catch (IOException | OptionException e) {
            throw new MojoFailureException(Words.printable(String.valueOf(e.getMessage())), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MojoFailureException("The comparison was interrupted.", e);
        }
    }
}
