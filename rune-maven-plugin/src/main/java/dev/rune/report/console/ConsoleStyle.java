package dev.rune.report.console;

import dev.rune.report.failure.TextLine;
import dev.rune.report.failure.Visible;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the console can show, and what the user has asked of it. */
public final class ConsoleStyle {
    /** A log is laid out as if for a terminal of this size. */
    private static final int USUAL_ROWS = 30;

    private static final int USUAL_COLUMNS = 120;

    /** The facts that change what is printed. */
    public enum Trait {
        /** Maven was given {@code -q}. */
        QUIET,
        COLOUR,
        UNICODE,
        /** The next build here could use {@code rune.failed}, and this one doesn't. */
        MAY_RERUN_FAILED
    }

    private final Set<Trait> traits;
    private final Optional<Screen> screen;

    public ConsoleStyle(Set<Trait> traits, Optional<Screen> screen) {
        this.traits = traits;
        this.screen = screen;
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    Visible visible() {
        return is(Trait.UNICODE) ? Visible.UNICODE : Visible.ASCII;
    }

    /** Returns the rows that are left above the shell's next prompt. */
    int rows() {
        return screen.map(Screen::rows).orElse(USUAL_ROWS) - 2;
    }

    /** Returns the rows that the lines take once the terminal has wrapped them, each after Maven's prefix. */
    int rowsOf(List<TextLine> lines) {
        int columns = screen.map(Screen::columns).orElse(USUAL_COLUMNS);
        return lines.stream()
                .mapToInt(line -> ("[ERROR] ".length() + indented(line).length() + columns - 1) / columns)
                .sum();
    }

    String text(TextLine line) {
        String colour = !is(Trait.COLOUR) || line.text.isEmpty() ? "" : colourOf(line.style);
        return colour.isEmpty() ? indented(line) : "\033[" + colour + "m" + indented(line) + "\033[0m";
    }

    private static String indented(TextLine line) {
        return line.style == TextLine.Style.HEADING ? line.text : "    " + line.text;
    }

    private static String colourOf(TextLine.Style style) {
        switch (style) {
            case HEADING:
                return "1";
            case EXPECTED:
                return "32";
            case ACTUAL:
                return "31";
            case FAINT:
                return "2";
            default:
                return "";
        }
    }
}
