package dev.rune.console;

import dev.rune.dispatch.Execution;
import dev.rune.dispatch.ExecutionSummary;
import dev.rune.dispatch.Reporter;
import dev.rune.dispatch.RunSummary;
import dev.rune.model.StandardStream;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import java.io.IOException;

/** A failure the moment it happens, a line for each module as its tests end, and a recap. */
public final class ConsoleReporter implements Reporter {
    /** When thousands of tests fail for one reason, more stack traces only bury the first. */
    private static final int MAX_DETAILED_FAILURES = 50;

    private final Terminal terminal;
    private int failures;

    public ConsoleReporter(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void notice(String text) {
        terminal.info(Words.printable(text));
    }

    @Override
    public void output(Execution execution, StandardStream stream, String text) {
        if (!execution.isCaptured()) {
            terminal.passThrough(stream, text);
        }
    }

    @Override
    public void testFinished(Execution execution, TestResult result) throws IOException {
        if (result.status().isRed()) {
            terminal.error(Words.failure(execution, result));
            if (++failures <= MAX_DETAILED_FAILURES) {
                FailureDetails.of(result.decisive(), execution.isCaptured()).forEach(terminal::error);
            }
        } else if (result.status() == Status.FLAKY) {
            terminal.warn(Words.failure(execution, result));
        } else if (execution.isVerbose()) {
            String test = Words.fullName(result.test()) + "  " + Words.time(result.millis());
            terminal.info(Words.row(result.status().word(), execution, test));
        }
    }

    @Override
    public void executionFinished(ExecutionSummary summary) {
        String outcome = Words.counts(summary.counts())
                + (summary.isComplete() ? "" : ", did not finish")
                + "  " + Words.time(summary.millis());
        if (summary.isRed()) {
            terminal.error(Words.row("FAILED", summary.execution(), outcome));
        } else {
            terminal.info(Words.row("ok", summary.execution(), outcome));
        }
    }

    @Override
    public void runFinished(RunSummary summary) {
        if (!summary.executions().isEmpty()) {
            Recap.print(summary, terminal);
        }
    }
}
