package dev.rune.provider.batch;

import dev.rune.model.Batch;

/** Runs batches on one test framework, for the life of one JVM. */
public interface BatchRunner extends AutoCloseable {
    void run(Batch batch);

    /** Says why the framework's tests can't be chosen by class, or is empty. */
    default String obstacleToBatches() {
        return "";
    }

    @Override
    void close();
}
