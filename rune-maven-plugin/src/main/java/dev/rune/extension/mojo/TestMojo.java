package dev.rune.extension.mojo;

import dev.rune.maven.MavenRuntime;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Builds the reactor up to its tests and runs them. The extension turns this goal into the test phase. */
@Mojo(name = "test", aggregator = true, requiresProject = false, threadSafe = true)
public final class TestMojo extends AbstractMojo {
    @Override
    public void execute() throws MojoFailureException {
        throw needsExtension("test");
    }

    static MojoFailureException needsExtension(String goal) {
        return new MojoFailureException(
                "rune:" + goal + " works only on the command line, with Rune's extension on. To turn it on,"
                        + " run: mvn dev.rune:rune-maven-plugin:" + MavenRuntime.runeVersion() + ":init");
    }
}
