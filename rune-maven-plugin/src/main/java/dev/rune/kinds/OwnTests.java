package dev.rune.kinds;

import dev.rune.jvm.JavaCommand;
import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.model.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** One module's tests of a kind that Surefire can't run. They are known before any JVM starts. */
public interface OwnTests {
    List<TestCase> all();

    /** True if Surefire may report on the class too. */
    default boolean isSharedWithSurefire(String className) {
        return false;
    }

    /**
     * Runs what the job gives, until it has no more or a JVM is lost. Returns the exit status of a JVM for which the job's results
     * don't account, or else empty.
     *
     * @param ticket admits a JVM to the group
     */
    OptionalInt run(JavaCommand java, JvmGroup jvms, Job job, Path ticket) throws IOException, InterruptedException;
}
