package dev.rune.dispatch;

import dev.rune.model.StandardStream;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.io.IOException;

/** Hears a run's events, one at a time and in one order. What it throws makes the build fail. */
public interface Reporter {
    default void runStarted() throws IOException {}

    /** Something that the user should know, in one line. */
    default void notice(String text) {}

    default void testStarted(Execution execution, TestCase test) throws IOException {}

    default void output(Execution execution, StandardStream stream, String text) {}

    default void testFinished(Execution execution, TestResult result) throws IOException {}

    default void executionFinished(ExecutionSummary summary) throws IOException {}

    default void runFinished(RunSummary summary) throws IOException {}
}
