package dev.rune.report.watch;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.model.TestResult;
import dev.rune.model.output.StandardStream;
import dev.rune.report.RunSummary;
import dev.rune.report.console.ConsoleStyle;
import dev.rune.report.console.LastScreen;
import dev.rune.report.console.Terminal;
import dev.rune.report.console.Words;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a watch as one screen: the round, its failures, and how it stands. A thread of its own does the drawing. */
public final class ScreenView implements View, Keys.Pages {
    private static final long FRAME_MILLIS = 250;
    private static final int MAX_REMARKS = 3;
    private static final int MAX_OUTPUT_LINES = 5000;
    private static final long MAX_OUTPUT_BYTES_OF_TEST = 1 << 13;

    /** The heading, the verdict, the progress, the keys and the gaps between them take this many rows. */
    private static final int FIXED_ROWS = 7;

    private final Tty tty;
    private final ConsoleStyle style;
    private final PrintStream toLog;
    private final Supplier<List<String>> log;
    private final Thread drawing = new Thread(this::drawAll, "rune-screen");
    private final Deque<String> remarks = new ArrayDeque<>();
    private String heading = "";
    private List<String> failures = List.of();
    private String verdict = "";
    private @Nullable Supplier<String> progress;
    private List<String> footer = List.of(Keys.HINT);
    private @Nullable List<String> output;
    private boolean isDue;
    private boolean isClosed;

    /** The round's log is written to with {@code toLog}, and read with {@code log}. */
    public ScreenView(Tty tty, ConsoleStyle style, PrintStream toLog, Supplier<List<String>> log) {
        this.tty = tty;
        this.style = style;
        this.toLog = toLog;
        this.log = log;
    }

    public void start(Keys.Commands commands) {
        // What the terminal shows is scrolled into its history, not lost.
        tty.write("\n".repeat(tty.rows()));
        tty.onChange(this::redraw);
        Thread keys = new Thread(
                () -> {
                    try {
                        new Keys(commands, this).read(tty.keys());
                    } catch (IOException terminalGone) {
                        commands.quit();
                    }
                },
                "rune-keys");
        for (Thread thread : List.of(keys, drawing)) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public Terminal terminal() {
        return (kind, text) -> {
            boolean isLine = kind != Terminal.Kind.OUT && kind != Terminal.Kind.ERR;
            toLog.print(isLine ? text + "\n" : text);
            if (kind == Terminal.Kind.WARN) {
                remark(text);
            }
        };
    }

    @Override
    public ConsoleStyle style() {
        return style;
    }

    @Override
    public synchronized void roundStarted(String text) {
        heading = paint("1", text);
        failures = List.of();
        remarks.clear();
        verdict = "";
        progress = () -> "running";
        output = null;
        redraw();
    }

    @Override
    public synchronized void running(Supplier<String> line) {
        progress = line;
    }

    @Override
    public void testFinished(TestResult result) throws IOException {
        StringBuilder text = new StringBuilder();
        result.decisive().output.copyTo(text::append, EnumSet.allOf(StandardStream.class), MAX_OUTPUT_BYTES_OF_TEST);
        if (text.length() > 0) {
            toLog.print("Output of " + result.test.fullName() + ":\n"
                    + text.toString().stripTrailing() + "\n");
        }
    }

    @Override
    public void failures(RunSummary run) throws IOException {
        List<String> lines = LastScreen.failures(run, style, Math.max(1, tty.rows() - FIXED_ROWS - remarks.size()));
        synchronized (this) {
            failures = lines;
            redraw();
        }
    }

    @Override
    public synchronized void verdict(Standing state, String text) {
        boolean isRed = state == Standing.FAILS || state == Standing.FAILS_SO_FAR;
        verdict = paint(isRed ? "1;31" : state == Standing.PASSES ? "1;32" : "1;33", text);
        if (state != Standing.PASSES_SO_FAR && state != Standing.FAILS_SO_FAR) {
            progress = null;
        }
        redraw();
    }

    @Override
    public synchronized void remark(String text) {
        remarks.add(paint("33", Words.oneLine(text)));
        if (remarks.size() > MAX_REMARKS) {
            remarks.remove();
        }
        redraw();
    }

    @Override
    public void showRound() {
        show(List.of(Keys.HINT), null);
    }

    @Override
    public void showHelp() {
        show(Keys.HELP, null);
    }

    @Override
    public void showPrompt(String typed) {
        show(List.of("Filter by name (Enter runs, Esc goes back): " + typed), null);
    }

    @Override
    public void showOutput() {
        List<String> lines = log.get();
        show(List.of(Keys.HINT), lines.subList(Math.max(0, lines.size() - MAX_OUTPUT_LINES), lines.size()));
    }

    private synchronized void show(List<String> foot, @Nullable List<String> lines) {
        footer = foot;
        output = lines;
        redraw();
    }

    private synchronized void redraw() {
        isDue = true;
        notifyAll();
    }

    private void drawAll() {
        try {
            List<String> printed = null;
            boolean isLast = false;
            while (!isLast) {
                Supplier<String> running;
                List<String> page;
                synchronized (this) {
                    if (!isDue) {
                        wait(progress == null ? 0 : FRAME_MILLIS);
                    }
                    isDue = false;
                    isLast = isClosed;
                    running = progress;
                    page = output;
                }
                // The progress is asked for outside the lock, as it takes those of the build.
                if (page == null) {
                    tty.write(frame(running == null ? "Waiting for changes." : running.get()));
                } else if (!page.equals(printed)) {
                    tty.write("\033[H\033[J"
                            + page.stream()
                                    .map(line -> Words.printable(line) + "\n")
                                    .collect(joining()) + paint("2", "Press Esc to go back.") + " ");
                }
                printed = page;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Writes over the last frame without clearing it first, which would flicker. */
    private synchronized String frame(String status) {
        List<String> top = wrapped(Stream.concat(Stream.of(heading, ""), failures.stream()));
        List<String> foot = new ArrayList<>(failures.isEmpty() ? List.of() : List.of(""));
        remarks.forEach(remark -> foot.add(tty.wrap(remark).get(0)));
        foot.addAll(verdict.isEmpty() ? List.of() : tty.wrap(verdict));
        if (!isClosed) {
            foot.add(tty.wrap(paint("2", status)).get(0));
            foot.add("");
            foot.addAll(wrapped(footer.stream()));
        }
        List<String> rows =
                new ArrayList<>(top.subList(0, Math.max(0, Math.min(top.size(), tty.rows() - foot.size()))));
        rows.addAll(foot.subList(Math.max(0, foot.size() - tty.rows()), foot.size()));
        return rows.stream().collect(joining("\n\033[2K", "\033[H\033[2K", "\033[J"));
    }

    private List<String> wrapped(Stream<String> lines) {
        return lines.flatMap(line -> tty.wrap(line).stream()).collect(toList());
    }

    private String paint(String colour, String text) {
        return tty.hasColour() ? "\033[" + colour + "m" + text + "\033[0m" : text;
    }

    /** Leaves the last round on the screen, with the cursor below it. */
    @Override
    public void close() throws IOException {
        synchronized (this) {
            isClosed = true;
            redraw();
        }
        try (tty) {
            drawing.join(FRAME_MILLIS);
            tty.write("\n");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
