package dev.rune.extension.mojo;

import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs the tests under JaCoCo and reports coverage across modules. The extension turns this goal into such a build. */
@Mojo(name = "coverage", aggregator = true, requiresProject = false, threadSafe = true)
public final class CoverageMojo extends AbstractMojo {
    @Override
    public void execute() throws MojoFailureException {
        throw TestMojo.needsExtension("coverage");
    }
}
