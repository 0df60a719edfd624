package dev.rune.report.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.rune.report.console.Screen;
import dev.rune.report.console.TerminalGuard;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.jline.terminal.Attributes;
import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.terminal.spi.Pty;
import org.jline.terminal.spi.SystemStream;
import org.jline.utils.AttributedString;
import org.jline.utils.Signals;

/** The terminal of a watch, set to give each key at once and echo none. Ctrl-C and Ctrl-Z keep their meaning. */
public final class Tty implements Closeable {
    private final Screen output;
    private final Pty pty;
    private final Attributes usual;
    private final Attributes raw;
    private final TerminalGuard guard;

    private Tty(Screen output, Pty pty) throws IOException {
        this.output = output;
        this.pty = pty;
        usual = pty.getAttr();
        raw = new Attributes(usual);
        raw.setLocalFlags(EnumSet.of(Attributes.LocalFlag.ICANON, Attributes.LocalFlag.ECHO), false);
        raw.setControlChar(Attributes.ControlChar.VMIN, 1);
        raw.setControlChar(Attributes.ControlChar.VTIME, 0);
        pty.setAttr(raw);
        guard = new TerminalGuard("", "icanon echo");
    }

    /** Returns empty unless standard input is a terminal too. */
    public static Optional<Tty> open(Screen output) {
        try {
            return Optional.of(new Tty(output, new ExecTerminalProvider().current(SystemStream.Output)));
        } catch (IOException noTerminal) {
            return Optional.empty();
        }
    }

    /** Runs the action when the window has a new size, or the watch is back from Ctrl-Z. */
    void onChange(Runnable redraw) {
        Signals.register("WINCH", () -> {
            output.measure();
            redraw.run();
        });
        Signals.register("CONT", () -> {
            try {
                pty.setAttr(raw);
            } catch (IOException gone) {
                return;
            }
            redraw.run();
        });
    }

    Reader keys() {
        return new InputStreamReader(new FileInputStream(FileDescriptor.in), UTF_8);
    }

    /** Returns the rows that a line with colours takes. */
    List<String> wrap(String line) {
        return AttributedString.fromAnsi(line.replace("\t", "    ")).columnSplitLength(output.columns()).stream()
                .map(AttributedString::toAnsi)
                .collect(toList());
    }

    int rows() {
        return output.rows();
    }

    boolean hasColour() {
        return output.hasColour();
    }

    void write(String text) {
        output.write(text);
    }

    @Override
    public void close() throws IOException {
        pty.setAttr(usual);
        guard.dismiss();
    }
}
