package dev.rune.addons;

import dev.rune.cache.key.Key;
import dev.rune.jvm.JavaCommand;
import dev.rune.jvm.control.Stop;
import dev.rune.model.TestResult;
import dev.rune.plan.TestPlan;
import dev.rune.wire.Ticket;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one add-on puts into the JVMs of one execution. */
public interface Attachment {
    /** True if there is something to {@link #start}. Rune then reads the classes, to start it only where there are tests. */
    default boolean needsStart() {
        return false;
    }

    /** Called before the first JVM. A failure fails the execution's classes. */
    default void start(JavaCommand likeTests, Supplier<@Nullable Stop> stops)
            throws IOException, InterruptedException, AddonFailure {}

    /** The system properties that tests are to find. */
    default Map<String, String> properties() {
        return Map.of();
    }

    /** Returns the options for the JVM's command line. For a replay, they must not make the JVM record anything. */
    default List<String> jvmOptions(boolean replay) {
        return List.of();
    }

    /** Adds to the ticket, which a JVM reads before it connects. The ticket is about to be written to the file. */
    default Ticket addTo(Ticket ticket, Path file) throws IOException {
        return ticket;
    }

    /** True if the JVMs are many, short and known to be HotSpot's. Ask after {@link #addTo}. */
    default boolean wantsQuickStart() {
        return false;
    }

    default void jvmStarted() {}

    /** Called after the execution's last JVM. It is {@code complete} if every chosen test has its result, passed or not. */
    default void testsEnded(TestPlan plan, List<TestResult> results, boolean complete) {}

    /** True if the attachment slows tests down, so that their times are not worth remembering. */
    default boolean slowsTests() {
        return false;
    }

    /** Adds to the cache's key whatever in this attachment could change the tests' results or files. */
    default void putInto(Key key) throws IOException {}

    /** Throws if a hit could not stand in for the run. Called before the look-up, and again before the run is stored. */
    default void checkCacheable(boolean afterRun) throws IOException {}
}
