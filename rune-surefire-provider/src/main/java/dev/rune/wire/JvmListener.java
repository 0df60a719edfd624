package dev.rune.wire;

import dev.rune.model.Batch;
import dev.rune.model.TestEvents;
import org.jspecify.annotations.Nullable;

/** What Maven's end of the channel hears from one test JVM, on one thread. */
public interface JvmListener extends TestEvents {
    /** Called when the JVM is idle. Returns null to let it end. */
    @Nullable
    Batch nextBatch();

    void batchFinished();

    /** The JVM has done all it was given. */
    void jvmFinished(long runMillis, long jitMillis);

    /** Always the last call. */
    void disconnected();
}
