package dev.rune.report.failure;

import static java.util.stream.Collectors.joining;

/** Shows a value so that two different ones never look alike. */
public enum Visible {
    /** Uses Unicode's pictures of the usual invisible characters. */
    SYMBOLS("\u240a", "\u240d", "\u2409", "\u00b7"),
    /** Uses Java's escapes, for a console that would print a question mark in place of anything but ASCII. */
    ESCAPES("\\n", "\\r", "\\t", "\\s");

    private static final String NAMED = "\n\r\t";

    private final String newline;
    private final String carriageReturn;
    private final String tab;
    private final String space;

    Visible(String newline, String carriageReturn, String tab, String space) {
        this.newline = newline;
        this.carriageReturn = carriageReturn;
        this.tab = tab;
        this.space = space;
    }

    /** Shortens a text to about this many characters. */
    public static String cut(String text, int maxChars) {
        return text.length() <= maxChars ? text : text.substring(0, boundary(text, maxChars)) + "...";
    }

    /** Moves an index back if it is inside a character. */
    static int boundary(String text, int index) {
        return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }

    /** Shows a text with its spaces as they are. */
    String show(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(each -> shown.append(show(each)));
        return shown.toString();
    }

    /** Shows the part of a text that differs. Spaces at its ends are marked, and so are accents that are separate characters. */
    String showChange(String text) {
        int first = text.length() - text.stripLeading().length();
        int end = text.stripTrailing().length();
        StringBuilder shown = new StringBuilder();
        for (int index = 0; index < text.length(); index += Character.charCount(text.codePointAt(index))) {
            int each = text.codePointAt(index);
            if (each == ' ' && (index < first || index >= end)) {
                shown.append(space);
            } else {
                boolean deceives =
                        Character.getType(each) == Character.NON_SPACING_MARK || space.equals(Character.toString(each));
                shown.append(deceives ? escaped(each) : show(each));
            }
        }
        return shown.toString();
    }

    private String show(int each) {
        if (NAMED.indexOf(each) >= 0) {
            return each == '\n' ? newline : each == '\r' ? carriageReturn : tab;
        }
        if (each >= ' ' && each <= '~') {
            return each == '\\' && this == ESCAPES ? "\\\\" : Character.toString(each);
        }
        int type = Character.getType(each);
        boolean hidden = type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || Character.isSpaceChar(each)
                || (newline + carriageReturn + tab).indexOf(each) >= 0;
        return hidden || this == ESCAPES ? escaped(each) : Character.toString(each);
    }

    private static String escaped(int codePoint) {
        return Character.toString(codePoint)
                .chars()
                .mapToObj(unit -> String.format("\\u%04x", unit))
                .collect(joining());
    }
}
