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
    /** Returns the next batch, or null if this JVM has nothing more to do. A fresh JVM has had no batch yet. */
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

    /** Called when a finished test of the suite has received more output. */
    default void outputGrew(String suite) {}

    default void containerFinished(Address container) {}

    default void testStarted(TestCase test) {}

    /** Called when the JVM has ended early while these tests ran. The ones to blame have their results already. */
    default void jvmLost(List<TestCase> running) {}
}
