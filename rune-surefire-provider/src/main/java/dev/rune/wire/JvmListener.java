package dev.rune.wire;

import dev.rune.model.Batch;
import dev.rune.model.Leak;
import dev.rune.model.Problem;
import dev.rune.model.Survey;
import dev.rune.model.TestEvents;
import dev.rune.progress.Stacks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Maven's end of the channel hears from one test JVM, on one thread. */
public interface JvmListener extends TestEvents {
    /** Called when the JVM is idle. Returns null to let it end. */
    @Nullable
    Batch nextBatch();

    /** Asked in the middle of a batch, after a class that failed and after each answer has run. Null lets the batch go on. */
    @Nullable
    Batch nextReruns();

    /** Asked after each failure. If false, the thread that reported it waits until the JVM is ended. */
    boolean mayGoOn();

    /** Answers {@link Batch#SURVEY}. */
    default void surveyed(Survey survey) {}

    void stacks(Stacks stacks);

    void dying(Death death, Problem problem);

    void threadLeaked(Leak leak);

    /** These processes, of any origin, were first seen after the class had run. */
    void processesAppeared(String className, List<String> pids);

    void batchFinished();

    /** The JVM has done all it was given. */
    void jvmFinished();

    /** Always the last call. */
    void disconnected();
}
