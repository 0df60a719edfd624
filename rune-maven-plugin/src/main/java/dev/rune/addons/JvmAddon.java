package dev.rune.addons;

import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** A feature that adds something to test JVMs. One is made for each round, and its methods are called in this order. */
public interface JvmAddon {
    /** True if all the module's tests must run in one shard. */
    default boolean needsWholeModule(MavenProject project) {
        return false;
    }

    /** Returns true if the add-on has taken a goal that runs no tests, so that Maven must not run it now. */
    default boolean takesOver(MavenSession ofModule, MojoExecution goal) throws IOException {
        return false;
    }

    /** Called when an execution is due, before the cache is asked. Returns empty if there is nothing to add to it. */
    Optional<Attachment> attach(TestSpec spec, SurefireSettings settings) throws IOException;

    /** Ends what the add-on has started, however the modules have ended. A signal may call it a second time. */
    default void close() throws InterruptedException {}

    /** Reports what the add-on has gathered from the tests. The add-on may still fail the round here. */
    default void report() throws IOException {}

    /** Called once the round is known to be green or red. */
    default void afterVerdict() throws Exception {}
}
