package dev.rune.extension.mojo;

import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Prints the tests that the same options would run. The extension turns this goal into a build that runs none. */
@Mojo(name = "list", aggregator = true, requiresProject = false, threadSafe = true)
public final class ListMojo extends AbstractMojo {
    @Override
    public void execute() throws MojoFailureException {
        throw TestMojo.needsExtension("list");
    }
}
