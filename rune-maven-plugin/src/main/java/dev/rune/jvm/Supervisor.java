package dev.rune.jvm;

import dev.rune.control.Stop;
import dev.rune.model.Leak;
import dev.rune.model.StandardStream;
import dev.rune.model.TestCase;
import dev.rune.progress.Stacks;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides when a group of JVMs must stop, and hears what happens to them apart from results. */
public interface Supervisor {
    /** Asked several times a second. */
    @Nullable
    Stop stop();

    /** One JVM has met something that is the end for all. */
    default void stopAll(Stop reason) {}

    /** Something was lost that no test's result shows. */
    default void fault(String description) {}

    default void warn(String text) {}

    /** Returns what takes the JVM's stacks when they come. */
    default Consumer<Stacks> slow(TestCase test, long millis) {
        return stacks -> {};
    }

    default void leaked(Leak leak) {}

    /** Output from outside any class, such as a listener's or a shutdown hook's, has no test to be shown with. */
    default void output(StandardStream stream, String text, boolean outsideTests) {}

    default void jvmStarted() {}

    /** However it ended. The time is that of {@code Activities.now}. */
    default void jvmEnded(int forkNumber, long startedAt) {}
}
