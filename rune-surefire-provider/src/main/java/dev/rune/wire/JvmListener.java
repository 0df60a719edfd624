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

    /** Returns the tests to rerun after a class has failed, and is asked again after each rerun. Null resumes the batch. */
    @Nullable
    Batch nextReruns();

    /** Called after each failure. If this returns false, the thread that reported it waits until the JVM is ended. */
    boolean mayGoOn();

    /** Answers {@link Batch#SURVEY}. */
    default void surveyed(Survey survey) {}

    void stacks(Stacks stacks);

    void dying(Death death, Problem problem);

    void threadLeaked(Leak leak);

    /** Reports the processes that first appeared while the class ran. They need not have been started by this JVM. */
    void processesAppeared(String className, List<String> pids);

    void batchFinished();

    /** The JVM has done all it was given. */
    void jvmFinished();

    /** The connection has closed. This is always the last call. */
    void disconnected();
}
