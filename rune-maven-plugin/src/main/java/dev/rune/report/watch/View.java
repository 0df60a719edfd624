package dev.rune.report.watch;

import dev.rune.model.TestResult;
import dev.rune.report.BuildProblem;
import dev.rune.report.RunSummary;
import dev.rune.report.console.ConsoleStyle;
import dev.rune.report.console.Terminal;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Supplier;

/** Where a watch's rounds are shown. No method waits for the console. */
public interface View extends Closeable {
    /** How a round stands. */
    enum Standing {
        /** The impacted tests pass, and the others are still running. */
        PASSES_SO_FAR,
        FAILS_SO_FAR,
        PASSES,
        FAILS,
        CUT_SHORT
    }

    /** Returns where the lines of a plain build go. */
    Terminal terminal();

    ConsoleStyle style();

    void roundStarted(String heading);

    /** Takes the source of a line that says what runs. */
    default void running(Supplier<String> progress) {}

    default void testFinished(TestResult result) throws IOException {}

    /** Takes a problem that this round has not had before. */
    default void problem(BuildProblem problem) throws IOException {}

    /** Takes all that has gone wrong so far. The summary can be read only during the call. */
    default void failures(RunSummary run) throws IOException {}

    void verdict(Standing verdict, String text);

    /** Takes a warning about the watch itself. */
    void remark(String text);
}
