package dev.rune.jvm;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.ReportName;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.wire.JvmIdentity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tests of one JVM, and of those that take over if it is lost. It is called by one thread at a time. */
public interface Job {
    /** Returns null if there is nothing more for this JVM. A fresh one has had no batch yet. */
    @Nullable
    Batch nextBatch(boolean freshJvm);

    /** Returns what runs again between two classes of a batch, or null if the batch is to go on. */
    default @Nullable Batch nextReruns() {
        return null;
    }

    void testFinished(TestCase test, Attempt attempt);

    void batchFinished();

    default void jvmStarted(JvmIdentity jvm) {}

    default void surveyed(Survey survey) {}

    default void planned(List<TestCase> tests) {}

    default void suiteStarted(String suite, ReportName name) {}

    default void suiteFinished(String suite) {}

    /** A test of the suite has more output than when it finished. */
    default void outputGrew(String suite) {}

    default void containerFinished(Address container) {}

    default void testStarted(TestCase test) {}

    /** The JVM has ended early, while these were running. Those of them that are to blame have their results. */
    default void jvmLost(List<TestCase> running) {}
}
