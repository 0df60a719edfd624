package dev.rune.jvm;

import dev.rune.jvm.control.Stop;
import dev.rune.model.Leak;
import dev.rune.model.TestCase;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Stacks;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides when a group of JVMs must stop, and hears what happens to them apart from results. */
public interface Supervisor {
    /** Returns why the JVMs must stop, or null if they may go on. It is asked several times a second. */
    @Nullable
    Stop stop();

    /** Called when something that happened to one JVM must stop them all. */
    default void stopAll(Stop reason) {}

    /** Something was lost that no test's result shows. */
    default void fault(String description) {}

    default void warn(String text) {}

    /** Called when a test is slow. Returns the consumer that gets the JVM's stacks when they arrive. */
    default Consumer<Stacks> slow(TestCase test, long millis) {
        return stacks -> {};
    }

    default void leaked(Leak leak) {}

    /** Takes a JVM's output. {@code outsideTests} marks what belongs to no class, such as a shutdown hook's output. */
    default void output(StandardStream stream, String text, boolean outsideTests) {}

    default void jvmStarted() {}

    /** Called however the JVM has ended. {@code startedAt} is on the clock of {@code Activities.now}. */
    default void jvmEnded(int forkNumber, long startedAt) {}
}
