package dev.rune.report.failure;

import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How an expected line differs from the actual one in its place. */
final class Change {
    private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{N}]{1,40}|.", Pattern.DOTALL);

    /** Between the lines' equal ends, only this many words and signs are compared. */
    private static final int MAX_TOKENS = 400;

    private static final int MAX_CHANGED_CHARS = 200;

    /** The pieces of the two lines, which are equal and different in turn. The first and the last are equal. */
    private final List<String> expected = new ArrayList<>();

    private final List<String> actual = new ArrayList<>();

    Change(String left, String right) {
        int start = Visible.boundary(left, Arrays.mismatch(left.toCharArray(), right.toCharArray()));
        int tail = 0;
        while (start + tail < Math.min(left.length(), right.length())
                && left.charAt(left.length() - 1 - tail) == right.charAt(right.length() - 1 - tail)) {
            tail++;
        }
        tail -= tail > 0 && Character.isLowSurrogate(left.charAt(left.length() - tail)) ? 1 : 0;
        addSame(left.substring(0, start));
        addMiddle(left.substring(start, left.length() - tail), right.substring(start, right.length() - tail));
        addSame(left.substring(left.length() - tail));
    }

    /** True if the lines share enough for it to be worth marking where they differ. */
    boolean isSmall() {
        int same = 0;
        for (int index = 0; index < expected.size(); index += 2) {
            same += expected.get(index).length();
        }
        return 2 * same
                >= Math.min(
                        String.join("", expected).length(),
                        String.join("", actual).length());
    }

    /** Returns each edit, without what is around it. */
    List<String> edits() {
        List<String> edits = new ArrayList<>();
        for (int index = 1; index < expected.size(); index += 2) {
            edits.add(Visible.cut(expected.get(index), MAX_CHANGED_CHARS) + " > "
                    + Visible.cut(actual.get(index), MAX_CHANGED_CHARS));
        }
        return edits;
    }

    /** Returns one of the lines, and then a line with a mark under each character that differs. */
    List<String> show(boolean isExpected, Visible visible, int context, int maxChars) {
        List<String> pieces = isExpected ? expected : actual;
        StringBuilder text = new StringBuilder();
        StringBuilder marks = new StringBuilder();
        int plainChars = 0;
        for (int index = 0; index < pieces.size(); index++) {
            boolean differs = index % 2 == 1;
            // Both lines are cut after the same piece.
            if (differs && plainChars > maxChars) {
                text.append("...");
                break;
            }
            String piece = differs
                    ? Visible.cut(pieces.get(index), Math.min(maxChars, MAX_CHANGED_CHARS))
                    : folded(pieces.get(index), index > 0 ? context : 0, index < pieces.size() - 1 ? context : 0);
            plainChars += differs
                    ? Math.max(expected.get(index).length(), actual.get(index).length())
                    : piece.length();
            String shown = differs ? visible.showChange(piece) : visible.show(piece);
            text.append(shown);
            marks.append((differs ? "^" : " ").repeat(width(shown)));
        }
        return List.of(text.toString(), marks.toString().stripTrailing());
    }

    private static String folded(String same, int head, int tail) {
        return same.length() <= head + tail + head / 2 + tail / 2
                ? same
                : same.substring(0, Visible.boundary(same, head)) + "..."
                        + same.substring(Visible.boundary(same, same.length() - tail));
    }

    /** Estimates the columns that a terminal gives to a text. */
    private static int width(String text) {
        return text.codePoints()
                .map(each -> Character.getType(each) == Character.NON_SPACING_MARK ? 0 : isWide(each) ? 2 : 1)
                .sum();
    }

    private static boolean isWide(int each) {
        return (each >= 0x2e80 && each <= 0xd7a3) || (each >= 0xff01 && each <= 0xff60) || each >= 0x1f300;
    }

    private void addSame(String text) {
        expected.add(text);
        actual.add(text);
    }

    private void addMiddle(String left, String right) {
        List<String> from = tokens(left);
        List<String> to = tokens(right);
        int fromEnd = 0;
        int toEnd = 0;
        for (AbstractDelta<String> delta : Diff.deltas(from, to)) {
            int start = delta.getSource().getPosition();
            String same = String.join("", from.subList(fromEnd, start));
            String removed = String.join("", delta.getSource().getLines());
            String added = String.join("", delta.getTarget().getLines());
            if (expected.size() % 2 == 1) {
                expected.add(same + removed);
                actual.add(same + added);
            } else if (same.length() <= 2) {
                // Two edits with hardly anything between them read better as one.
                extend(same + removed, same + added);
            } else {
                addSame(same);
                expected.add(removed);
                actual.add(added);
            }
            fromEnd = start + delta.getSource().size();
            toEnd = delta.getTarget().getPosition() + delta.getTarget().size();
        }
        extend(String.join("", from.subList(fromEnd, from.size())), String.join("", to.subList(toEnd, to.size())));
    }

    private void extend(String removed, String added) {
        int last = expected.size() - 1;
        expected.set(last, expected.get(last) + removed);
        actual.set(last, actual.get(last) + added);
    }

    /** What is past the limit becomes one token. */
    private static List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        int end = 0;
        for (Matcher token = TOKEN.matcher(text); tokens.size() < MAX_TOKENS && token.find(); end = token.end()) {
            tokens.add(token.group());
        }
        if (end < text.length()) {
            tokens.add(text.substring(end));
        }
        return tokens;
    }
}
