package dev.rune.report.failure;

import static java.util.stream.Collectors.joining;

/** Shows a value so that two different ones never look alike. */
public enum Visible {
    UNICODE("\u00b7"),
    /** For a console that would print a question mark in place of anything but ASCII. */
    ASCII("\\s");

    /** These are written as in Java, since common fonts lack Unicode's pictures of them. */
    private static final String NAMED = "\n\r\t";

    private static final String LETTERS = "nrt";

    private final String space;

    Visible(String space) {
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

    /** Shows the part of a text that differs. Spaces at its ends are marked, and what could pass for something else is escaped. */
    String showChange(String text) {
        int first = text.length() - text.stripLeading().length();
        int end = text.stripTrailing().length();
        StringBuilder shown = new StringBuilder();
        for (int index = 0; index < text.length(); index += Character.charCount(text.codePointAt(index))) {
            int each = text.codePointAt(index);
            if (each == ' ' && (index < first || index >= end)) {
                shown.append(space);
            } else if (each == '\\'
                    && index + 1 < text.length()
                    && (LETTERS + "su\\").indexOf(text.charAt(index + 1)) >= 0) {
                shown.append("\\\\");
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
            return "\\" + LETTERS.charAt(NAMED.indexOf(each));
        }
        if (each >= ' ' && each <= '~') {
            return Character.toString(each);
        }
        int type = Character.getType(each);
        boolean hidden = type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || Character.isSpaceChar(each);
        return hidden || this == ASCII ? escaped(each) : Character.toString(each);
    }

    private static String escaped(int codePoint) {
        return Character.toString(codePoint)
                .chars()
                .mapToObj(unit -> String.format("\\u%04x", unit))
                .collect(joining());
    }
}
