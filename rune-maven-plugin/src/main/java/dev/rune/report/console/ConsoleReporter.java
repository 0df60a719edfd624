package dev.rune.report.console;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Durations;
import dev.rune.report.Cause;
import dev.rune.report.Completion;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.Failure;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Prints each cause as it is found, a line for each execution as it ends, and a recap. */
public final class ConsoleReporter implements Reporter {
    private static final int MAX_WARNINGS_IN_RECAP = 100;

    private final Terminal terminal;
    private final ConsoleStyle style;
    private final Consumer<List<String>> lastScreen;
    private int detailed;

    /** {@code lastScreen} takes the end of a red build, to print it after all that Maven has to say. */
    public ConsoleReporter(Terminal terminal, ConsoleStyle style, Consumer<List<String>> lastScreen) {
        this.terminal = terminal;
        this.style = style;
        this.lastScreen = lastScreen;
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
        Headline headline =
                new Headline(new Failure(execution, new TestResult(test, List.of(failure), 0)), style.visible());
        terminal.warn(
                Words.row("retry", execution, Words.fullName(test) + "  " + headline.what() + headline.location()));
    }

    @Override
    public void steadyInQuarantine(String entry, int runs) {
        terminal.warn(Words.steadyInQuarantine(entry, runs));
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
    public void testFinished(Execution execution, TestResult result) {
        if (isExcused(result)) {
            terminal.warn(new Headline(new Failure(execution, result), style.visible()).alone());
        } else if (!result.failsBuild()
                && (execution.isVerbose || (result.runs() > 0 && result.status() == Status.PASSED))) {
            String test = Words.fullName(result.test) + "  "
                    + (result.runs() > 0 ? Words.rate(result) : Durations.text(result.millis()));
            terminal.info(Words.row(result.status().word(), execution, test));
        }
    }

    @Override
    public void causeFound(Cause cause) throws IOException {
        if (style.is(ConsoleStyle.Trait.QUIET)) {
            return;
        }
        Headline headline = new Headline(cause.failures.get(cause.failures.size() - 1), style.visible());
        if (cause.failures.size() > 1) {
            // An exception's message may differ, while an assertion's difference is what makes the cause.
            String what = headline.explanation().isAssertion() ? "" : headline.what();
            boolean differs = !what.isEmpty() && !what.equals(new Headline(cause.first(), style.visible()).what());
            terminal.error(headline.test() + "  same cause as " + Words.fullName(cause.first().result.test)
                    + (differs ? "  " + what : ""));
        } else if (LastScreen.deservesDetails(cause) && ++detailed <= LastScreen.MAX_DETAILED) {
            new FailureText(style.visible(), Detail.WHOLE).of(cause).forEach(line -> terminal.error(style.text(line)));
        } else {
            terminal.error(headline.alone());
        }
    }

    @Override
    public void executionFinished(ExecutionSummary summary) {
        String outcome = Words.outcome(summary) + "  " + Durations.text(summary.millis);
        if (summary.isRed()) {
            // Under -q the totals say enough.
            terminal.write(
                    style.is(ConsoleStyle.Trait.QUIET) ? Terminal.Kind.INFO : Terminal.Kind.ERROR,
                    Words.row("FAILED", summary.execution, outcome));
        } else if (summary.isCached()) {
            terminal.info(Words.row("cached", summary.execution, Words.outcome(summary)));
        } else {
            terminal.info(Words.row(
                    summary.completion == Completion.CANCELLED ? "stopped" : "ok", summary.execution, outcome));
        }
    }

    @Override
    public void runFinished(RunSummary run) throws IOException {
        if (run.executions.isEmpty() && run.causes.isEmpty() && run.problems.isEmpty()) {
            return;
        }
        terminal.info("");
        if (run.isSuccess()) {
            SlowestClasses.print(run, terminal);
            recallExcused(run);
            terminal.write(Terminal.Kind.SUCCESS, Words.result(run));
            return;
        }
        recallExcused(run);
        List<String> lines = LastScreen.of(run, style).stream().map(style::text).collect(toList());
        if (run.isAborted) {
            lines.forEach(terminal::error);
        } else {
            lastScreen.accept(lines);
        }
    }

    private void recallExcused(RunSummary run) {
        List<Failure> excused = run.failures(ConsoleReporter::isExcused);
        for (Failure failure : excused.subList(0, Math.min(excused.size(), MAX_WARNINGS_IN_RECAP))) {
            terminal.warn(new Headline(failure, style.visible()).alone());
            if (failure.result.status().isRed()
                    || !failure.result.flake().polluters.isEmpty()) {
                terminal.warn("    " + Words.printable(failure.rerun()));
            }
        }
        if (excused.size() > MAX_WARNINGS_IN_RECAP) {
            terminal.warn(String.format(
                    Locale.ROOT,
                    "... and %,d more, above and in the reports.",
                    excused.size() - MAX_WARNINGS_IN_RECAP));
        }
    }

    /** True for a flaky test, and for a failure in quarantine. */
    private static boolean isExcused(TestResult result) {
        return result.status() == Status.FLAKY || result.failsInQuarantine();
    }
}
