package dev.rune.extension.mojo;

import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs JMH benchmarks, one at a time, after the build. The extension turns this goal into such a build. */
@Mojo(name = "bench", aggregator = true, requiresProject = false, threadSafe = true)
public final class BenchMojo extends AbstractMojo {
    @Override
    public void execute() throws MojoFailureException {
        throw TestMojo.needsExtension("bench");
    }
}
