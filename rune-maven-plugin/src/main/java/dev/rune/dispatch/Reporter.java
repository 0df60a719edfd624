package dev.rune.dispatch;

import dev.rune.model.Attempt;
import dev.rune.model.StandardStream;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * Hears a run's events, one at a time and in one order. What it throws makes the build fail. Tests' deadlines run
 * while it is called, so it writes through a queue to anything that can stall.
 */
public interface Reporter {
    /** The levels of Maven's log. */
    enum Level {
        INFO,
        WARN,
        ERROR
    }

    default void runStarted() throws IOException {}

    /** The supplier may be asked at any time and on any thread. */
    default void buildPlanned(Supplier<Progress> progress) {}

    default void spanEnded(Span span) {}

    /** Something that the user should know, in one line. */
    default void notice(String text) {}

    default void warning(String text) {}

    /** What Surefire has written to its log while it ran tests. */
    default void logged(Level level, String text) {}

    /** Something other than a result, under a short label such as {@code slow}. */
    default void remark(Execution execution, String label, String text) {}

    /** What had finished, was running and had not started when an execution was stopped. */
    default void stopped(Execution execution, String reason, List<String> stragglers) {}

    /** A test has failed, and its result waits for a retry. */
    default void retrying(Execution execution, TestCase test, Attempt failure) {}

    /** What a goal was asked for, such as a listing or a table. It is no part of the log, and -q keeps it. */
    default void printed(List<String> lines) {}

    /** Told before the execution's tests run, and also if it has none in this shard. */
    default void divided(Execution execution, Division division) {}

    default void testStarted(Execution execution, TestCase test) throws IOException {}

    default void output(Execution execution, StandardStream stream, String text) {}

    default void testFinished(Execution execution, TestResult result) throws IOException {}

    default void executionFinished(ExecutionSummary summary) throws IOException {}

    default void runFinished(RunSummary summary) throws IOException {}
}
