package dev.rune.report.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a printed list, array, map or record into its elements. */
final class Elements {
    /** Matches the start of a collection, or of an object whose type is printed before its fields. */
    private static final Pattern START = Pattern.compile("[\\w$.]*[\\[{(](?!\\s*\\n)");

    private static final String OPENING = "[{(";
    private static final String CLOSING = "]})";

    private Elements() {}

    /** Returns what comes before the first element, such as {@code [} or {@code Point[}, or empty for any other text. */
    static Optional<String> opening(String text) {
        Matcher start = START.matcher(text);
        return start.lookingAt()
                        && text.length() > start.end()
                        && text.charAt(text.length() - 1)
                                == CLOSING.charAt(OPENING.indexOf(text.charAt(start.end() - 1)))
                ? Optional.of(start.group())
                : Optional.empty();
    }

    /** Takes a text that has this {@link #opening}. Returns empty if its brackets don't pair up. */
    static Optional<List<String>> of(String text, String opening) {
        List<String> elements = new ArrayList<>();
        int end = text.length() - 1;
        int start = opening.length();
        int depth = 0;
        boolean quoted = false;
        for (int index = start; index < end && depth >= 0; index++) {
            char next = text.charAt(index);
            if (next == '"') {
                quoted = !quoted;
            } else if (!quoted && next == ',' && depth == 0 && Character.isWhitespace(text.charAt(index + 1))) {
                elements.add(text.substring(start, index));
                start = afterSeparator(text, index + 1);
            } else if (!quoted) {
                depth += OPENING.indexOf(next) >= 0 ? 1 : CLOSING.indexOf(next) >= 0 ? -1 : 0;
            }
        }
        if (start < end || !elements.isEmpty()) {
            elements.add(text.substring(start, end));
        }
        return depth == 0 && !quoted ? Optional.of(elements) : Optional.empty();
    }

    /** AssertJ puts each element of a long list on an indented line of its own. */
    private static int afterSeparator(String text, int index) {
        int end = index + 1;
        while (text.charAt(index) != ' ' && Character.isWhitespace(text.charAt(end))) {
            end++;
        }
        return end;
    }
}
