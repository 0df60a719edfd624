package dev.rune.extension.mojo;

import static java.util.Objects.requireNonNull;

import dev.rune.maven.ExtensionsFile;
import dev.rune.maven.MavenRuntime;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Adds Rune to .mvn/extensions.xml, keeping what is there. */
@Mojo(name = "init", aggregator = true, threadSafe = true)
public final class InitMojo extends AbstractMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private @Nullable MavenSession session;

    @Override
    public void execute() throws MojoFailureException {
        Path file = ExtensionsFile.of(requireNonNull(session));
        try {
            boolean changed = ExtensionsFile.addRune(file, MavenRuntime.runeVersion());
            getLog().info((changed ? "Turned Rune on in " : "Rune is already on in ") + file);
        } catch (IOException e) {
            throw new MojoFailureException("Cannot add Rune to " + file + ": " + e.getMessage(), e);
        }
    }
}
