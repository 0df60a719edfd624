package dev.rune.report;

import dev.rune.model.Attempt;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.output.StandardStream;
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

    /** Gives the reporter a source of the build's progress, which it may ask at any time and on any thread. */
    default void buildPlanned(Supplier<Progress> progress) {}

    default void spanEnded(Span span) {}

    /** Something that the user should know, in one line. */
    default void notice(Level level, String text) {}

    /** What Surefire has written to its log while it ran tests. */
    default void logged(Level level, String text) {}

    /** Something other than a result, under a short label such as {@code slow}. */
    default void remark(Execution execution, String label, String text) {}

    /** Called when an execution is stopped, with lines on what had finished, was running and had not started. */
    default void stopped(Execution execution, String reason, List<String> stragglers) {}

    /** A test has failed, and its result waits for a retry. */
    default void retrying(Execution execution, TestCase test, Attempt failure) {}

    /** Takes the output that a goal was run for, such as a listing or a table. It is outside the log, so -q keeps it. */
    default void printed(List<String> lines) {}

    /** Called before the execution's tests run, and also if it has none in this shard. */
    default void divided(Execution execution, Division division) {}

    /** Called in a watch's quick pass for an execution whose impacted tests are not known. */
    default void putOff(Execution execution) {}

    default void testStarted(Execution execution, TestCase test) throws IOException {}

    default void output(Execution execution, StandardStream stream, String text) {}

    default void testFinished(Execution execution, TestResult result) throws IOException {}

    /** Follows the {@link #testFinished} of a test that fails the build, which is now the cause's last failure. */
    default void causeFound(Cause cause) throws IOException {}

    default void problem(BuildProblem problem) throws IOException {}

    default void coverageMeasured(CoverageSummary coverage) {}

    /** Names an entry of the quarantine whose tests have passed in all of their recent runs. */
    default void steadyInQuarantine(String entry, int runs) {}

    default void executionFinished(ExecutionSummary summary) throws IOException {}

    default void runFinished(RunSummary summary) throws IOException {}
}
