package dev.rune.report.watch;

import static java.util.stream.Collectors.toList;

import dev.rune.report.BuildProblem;
import dev.rune.report.RunSummary;
import dev.rune.report.console.ConsoleStyle;
import dev.rune.report.console.LastScreen;
import dev.rune.report.console.QueuedTerminal;
import dev.rune.report.console.Terminal;
import dev.rune.report.console.Words;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Prints a watch as lines, for a log, an editor or another program. */
public final class PlainView implements View {
    private static final int ROWS_OF_PROBLEM = 60;
    private static final int MAX_LOG_LINES = 50;
    private static final Pattern COMPLAINT = Pattern.compile("\\[(WARN|ERROR).*");

    private final QueuedTerminal terminal;
    private final ConsoleStyle style;
    private final Supplier<List<String>> log;

    /** {@code log} gives what Maven has printed in this round. */
    public PlainView(PrintStream out, Path overflowFile, ConsoleStyle style, Supplier<List<String>> log) {
        this.style = style;
        this.log = log;
        terminal = new QueuedTerminal(
                (kind, text) -> {
                    boolean isLine = kind != Terminal.Kind.OUT && kind != Terminal.Kind.ERR;
                    out.append(isLine ? text + System.lineSeparator() : text).flush();
                },
                overflowFile);
    }

    @Override
    public Terminal terminal() {
        return terminal;
    }

    @Override
    public ConsoleStyle style() {
        return style;
    }

    @Override
    public void roundStarted(String heading) {
        terminal.info("");
        terminal.info(heading);
    }

    /** A linter's message only counts its findings, which are in its log. */
    @Override
    public void problem(BuildProblem problem) throws IOException {
        if (!problem.isLogged && !problem.goal.isEmpty()) {
            List<String> complaints = log.get().stream()
                    .map(Words::printable)
                    .filter(COMPLAINT.asMatchPredicate())
                    .distinct()
                    .collect(toList());
            complaints
                    .subList(Math.max(0, complaints.size() - MAX_LOG_LINES), complaints.size())
                    .forEach(terminal::error);
        }
        LastScreen.failures(RunSummary.of(List.of(), List.of(problem)), style, ROWS_OF_PROBLEM)
                .forEach(terminal::error);
    }

    @Override
    public void verdict(Standing verdict, String text) {
        terminal.info(text);
    }

    @Override
    public void remark(String text) {
        terminal.warn(Words.printable(text));
    }

    @Override
    public void close() throws IOException {
        terminal.queue.close();
    }
}
