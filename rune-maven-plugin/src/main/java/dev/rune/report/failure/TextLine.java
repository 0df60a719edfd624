package dev.rune.report.failure;

import java.util.Locale;

/** One line of an explanation, and the role that gives it its colour. */
public final class TextLine {
    /** What a line is. */
    public enum Style {
        HEADING,
        PLAIN,
        EXPECTED,
        ACTUAL,
        FAINT,
        COMMAND
    }

    public final Style style;
    public final String text;

    public TextLine(Style style, String text) {
        this.style = style;
        this.text = text;
    }

    public static TextLine plain(String text) {
        return new TextLine(Style.PLAIN, text);
    }

    public static TextLine faint(String text) {
        return new TextLine(Style.FAINT, text);
    }

    /** Words a count with its noun, as in {@code 1,200 equal lines}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
