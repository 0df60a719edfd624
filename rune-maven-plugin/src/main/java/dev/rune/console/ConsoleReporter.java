package dev.rune.console;

import dev.rune.dispatch.Completion;
import dev.rune.dispatch.Execution;
import dev.rune.dispatch.ExecutionSummary;
import dev.rune.dispatch.Reporter;
import dev.rune.dispatch.RunSummary;
import dev.rune.model.Attempt;
import dev.rune.model.StandardStream;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.progress.Durations;
import java.io.IOException;
import java.util.List;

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
    public void warning(String text) {
        terminal.warn(Words.printable(text));
    }

    @Override
    public void logged(Level level, String text) {
        if (level == Level.INFO) {
            terminal.info(text);
        } else if (level == Level.WARN) {
            terminal.warn(text);
        } else {
            terminal.error(text);
        }
    }

    @Override
    public void remark(Execution execution, String label, String text) {
        terminal.warn(Words.row(label, execution, Words.printable(text)));
    }

    @Override
    public void stopped(Execution execution, String reason, List<String> stragglers) {
        terminal.error(Words.row("STOPPED", execution, reason + "."));
        stragglers.forEach(line -> terminal.error("    " + Words.printable(line)));
    }

    @Override
    public void retrying(Execution execution, TestCase test, Attempt failure) {
        terminal.warn(Words.row("retry", execution, Words.fullName(test) + "  " + Words.problem(failure)));
    }

    @Override
    public void printed(List<String> lines) {
        lines.forEach(line -> terminal.passThrough(StandardStream.OUT, line + System.lineSeparator()));
    }

    @Override
    public void output(Execution execution, StandardStream stream, String text) {
        terminal.passThrough(stream, text);
    }

    @Override
    public void testFinished(Execution execution, TestResult result) throws IOException {
        if (result.failsBuild()) {
            terminal.error(Words.failure(execution, result));
            if (++failures <= MAX_DETAILED_FAILURES) {
                FailureDetails.of(result.decisive(), execution.isCaptured()).forEach(terminal::error);
            }
        } else if (result.status() == Status.FLAKY || result.status().isRed()) {
            terminal.warn(Words.failure(execution, result));
        } else if (execution.isVerbose() || (result.runs() > 0 && result.status() == Status.PASSED)) {
            String test = Words.fullName(result.test()) + "  "
                    + (result.runs() > 0 ? Words.rate(result) : Durations.text(result.millis()));
            terminal.info(Words.row(result.status().word(), execution, test));
        }
    }

    @Override
    public void executionFinished(ExecutionSummary summary) {
        String outcome = Words.outcome(summary) + "  " + Durations.text(summary.millis());
        if (summary.isRed()) {
            terminal.error(Words.row("FAILED", summary.execution(), outcome));
        } else if (summary.isCached()) {
            terminal.info(Words.row("cached", summary.execution(), Words.outcome(summary)));
        } else {
            terminal.info(Words.row(
                    summary.completion() == Completion.CANCELLED ? "stopped" : "ok", summary.execution(), outcome));
        }
    }

    @Override
    public void runFinished(RunSummary summary) {
        if (!summary.executions().isEmpty()) {
            Recap.print(summary, terminal);
        }
    }
}
