package dev.rune.option;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** The syntax of {@code rune.filter}: names with commas between them. A comma inside brackets, or after a backslash, is part of a name. */
public final class NameList {
    private static final String OPENING = "[({";
    private static final String CLOSING = "])}";

    private NameList() {}

    public static List<String> split(String text) {
        BitSet bracketed = bracketed(text);
        List<String> names = new ArrayList<>();
        StringBuilder name = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next != ',' || bracketed.get(index)) {
                name.append(next);
            } else if (index > 0 && text.charAt(index - 1) == '\\') {
                name.setCharAt(name.length() - 1, next);
            } else {
                names.add(name.toString().trim());
                name.setLength(0);
            }
        }
        names.add(name.toString().trim());
        names.removeIf(String::isEmpty);
        return names;
    }

    /** Writes a name so that {@link #split} gives it back whole. */
    public static String escaped(String name) {
        BitSet bracketed = bracketed(name);
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < name.length(); index++) {
            text.append(name.charAt(index) == ',' && !bracketed.get(index) ? "\\" : "")
                    .append(name.charAt(index));
        }
        return text.toString();
    }

    /** Marks what lies between two brackets that pair up. One that is never closed encloses nothing. */
    private static BitSet bracketed(String text) {
        BitSet inside = new BitSet();
        for (int kind = 0; kind < OPENING.length(); kind++) {
            Deque<Integer> open = new ArrayDeque<>();
            for (int index = 0; index < text.length(); index++) {
                if (text.charAt(index) == OPENING.charAt(kind)) {
                    open.push(index);
                } else if (text.charAt(index) == CLOSING.charAt(kind) && !open.isEmpty()) {
                    inside.set(open.pop(), index);
                }
            }
        }
        return inside;
    }
}
