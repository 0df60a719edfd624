package dev.rune.report.console;

import dev.rune.model.Attempt;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Durations;
import dev.rune.report.Completion;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import java.io.IOException;
import java.util.List;

/** Prints each failure as it happens, a line for each execution as it ends, and a recap. */
public final class ConsoleReporter implements Reporter {
    /** When thousands of tests fail for one reason, more stack traces only bury the first. */
    private static final int MAX_DETAILED_FAILURES = 50;

    private final Terminal terminal;
    private int failures;

    public ConsoleReporter(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void notice(Level level, String text) {
        logged(level, Words.printable(text));
    }

    @Override
    public void logged(Level level, String text) {
        terminal.write(Terminal.Kind.valueOf(level.name()), text);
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
        lines.forEach(line -> terminal.write(Terminal.Kind.OUT, line + System.lineSeparator()));
    }

    @Override
    public void output(Execution execution, StandardStream stream, String text) {
        terminal.write(stream == StandardStream.OUT ? Terminal.Kind.OUT : Terminal.Kind.ERR, text);
    }

    @Override
    public void testFinished(Execution execution, TestResult result) throws IOException {
        if (result.failsBuild()) {
            terminal.error(Words.failure(execution, result));
            if (++failures <= MAX_DETAILED_FAILURES) {
                FailureDetails.of(result.decisive(), execution.isCaptured).forEach(terminal::error);
            }
        } else if (result.status() == Status.FLAKY || result.status().isRed()) {
            terminal.warn(Words.failure(execution, result));
        } else if (execution.isVerbose || (result.runs() > 0 && result.status() == Status.PASSED)) {
            String test = Words.fullName(result.test) + "  "
                    + (result.runs() > 0 ? Words.rate(result) : Durations.text(result.millis()));
            terminal.info(Words.row(result.status().word(), execution, test));
        }
    }

    @Override
    public void executionFinished(ExecutionSummary summary) {
        String outcome = Words.outcome(summary) + "  " + Durations.text(summary.millis);
        if (summary.isRed()) {
            terminal.error(Words.row("FAILED", summary.execution, outcome));
        } else if (summary.isCached()) {
            terminal.info(Words.row("cached", summary.execution, Words.outcome(summary)));
        } else {
            terminal.info(Words.row(
                    summary.completion == Completion.CANCELLED ? "stopped" : "ok", summary.execution, outcome));
        }
    }

    @Override
    public void runFinished(RunSummary summary) {
        if (!summary.executions.isEmpty()) {
            Recap.print(summary, terminal);
        }
    }
}
