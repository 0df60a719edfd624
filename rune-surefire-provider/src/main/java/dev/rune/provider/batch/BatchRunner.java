package dev.rune.provider.batch;

import dev.rune.model.Batch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs batches on one test framework, for the life of one JVM. */
public interface BatchRunner extends AutoCloseable {
    void run(Batch batch);

    /** Takes the reruns for a framework on which Surefire reruns failures before the next class. A null batch ends them. */
    default void takeRerunsFrom(Supplier<@Nullable Batch> reruns) {}

    /** Reports the tests of all classes as planned, and runs none. A method stands for rows that are known only as they run. */
    default void list() {
        throw new UnsupportedOperationException("This runner can't list tests");
    }

    /** Says why the framework's tests can't be split by class, or returns an empty text if they can. */
    default String obstacleToBatches() {
        return "";
    }

    @Override
    void close();
}
