package dev.rune.report.failure;

import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How an expected line differs from the actual one in its place. */
final class Change {
    private static final int MAX_WORD_CHARS = 40;
    private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{Nd}]{1," + MAX_WORD_CHARS + "}|.", Pattern.DOTALL);

    /** Between the lines' equal ends, only this many words and signs are compared. */
    private static final int MAX_TOKENS = 400;

    private static final int MAX_CHANGED_CHARS = 200;

    /** The pieces of the two lines, which are equal and different in turn. The first and the last are equal. */
    private final List<String> expected = new ArrayList<>();

    private final List<String> actual = new ArrayList<>();

    /** Each edit in whole words, without what is around it. */
    final List<String> edits = new ArrayList<>();

    /** The lines must differ. */
    Change(String left, String right) {
        // The equal ends are cut between words, so that an edit is the same wherever in a line it is.
        int start = sameStart(left, right);
        for (int limit = Math.max(0, start - MAX_WORD_CHARS); start > limit && isInWord(left, start - 1); ) {
            start--;
        }
        int tail = sameEnd(left.substring(start), right.substring(start));
        for (int limit = Math.max(0, tail - MAX_WORD_CHARS); tail > limit && isInWord(left, left.length() - tail); ) {
            tail--;
        }
        expected.add(left.substring(0, start));
        actual.add(right.substring(0, start));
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

    private void addMiddle(String left, String right) {
        List<String> from = tokens(left);
        int end = 0;
        for (AbstractDelta<String> delta : Diff.deltas(from, tokens(right))) {
            addSame(String.join("", from.subList(end, delta.getSource().getPosition())));
            addEdit(
                    String.join("", delta.getSource().getLines()),
                    String.join("", delta.getTarget().getLines()));
            end = delta.getSource().getPosition() + delta.getSource().size();
        }
        addSame(String.join("", from.subList(end, from.size())));
    }

    private void addEdit(String removed, String added) {
        edits.add(Visible.cut(removed, MAX_CHANGED_CHARS) + " > " + Visible.cut(added, MAX_CHANGED_CHARS));
        int start = sameStart(removed, added);
        int tail = sameEnd(removed.substring(start), added.substring(start));
        addSame(removed.substring(0, start));
        expected.addAll(
                List.of(removed.substring(start, removed.length() - tail), removed.substring(removed.length() - tail)));
        actual.addAll(List.of(added.substring(start, added.length() - tail), added.substring(added.length() - tail)));
    }

    private void addSame(String text) {
        int last = expected.size() - 1;
        expected.set(last, expected.get(last) + text);
        actual.set(last, actual.get(last) + text);
    }

    private static boolean isInWord(String text, int index) {
        return Character.isLetterOrDigit(text.charAt(index));
    }

    private static int sameStart(String left, String right) {
        int mismatch = Arrays.mismatch(left.toCharArray(), right.toCharArray());
        return mismatch < 0 ? left.length() : Visible.boundary(left, mismatch);
    }

    private static int sameEnd(String left, String right) {
        int tail = 0;
        while (tail < Math.min(left.length(), right.length())
                && left.charAt(left.length() - 1 - tail) == right.charAt(right.length() - 1 - tail)) {
            tail++;
        }
        return tail > 0 && Character.isLowSurrogate(left.charAt(left.length() - tail)) ? tail - 1 : tail;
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
