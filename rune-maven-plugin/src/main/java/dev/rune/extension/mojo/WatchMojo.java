package dev.rune.extension.mojo;

import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs the tests, stays, and runs them again after each save. The extension does that in place of this goal. */
@Mojo(name = "watch", aggregator = true, requiresProject = false, threadSafe = true)
public final class WatchMojo extends AbstractMojo {
    @Override
    public void execute() throws MojoFailureException {
        throw TestMojo.needsExtension("watch");
    }
}
