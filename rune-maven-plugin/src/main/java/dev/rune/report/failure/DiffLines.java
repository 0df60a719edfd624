package dev.rune.report.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Lays a diff out in a limited number of lines, with equal stretches folded. */
final class DiffLines {
    private static final int CHARS_AROUND_CHANGE = 40;
    private static final int MAX_LINE_CHARS = 160;

    /** In a shorter line a change is seen without a mark. */
    private static final int LEAST_MARKED_CHARS = 12;

    /** Folded values that are longer than this are worth a pointer to their whole text. */
    private static final int LARGE_CHARS = 20_000;

    private final Visible visible;
    private final String noun;
    private final int context;
    private final int maxLines;
    private final List<TextLine> lines = new ArrayList<>();
    private boolean isCut;
    private long chars;

    DiffLines(Visible visible, String noun, int context, int maxLines) {
        this.visible = visible;
        this.noun = noun;
        this.context = context;
        this.maxLines = maxLines;
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    /** True if there is no room for another change with what leads to it. */
    boolean isFull() {
        return !lines.isEmpty() && lines.size() + 2 * context + 3 > maxLines;
    }

    /** Adds equal items. {@code skipped} more come before them, which are not at hand. */
    void same(List<String> items, int skipped, boolean isLast) {
        items.forEach(item -> chars += item.length());
        int leading = Math.min(items.size(), lines.isEmpty() ? 0 : context);
        int trailing = Math.min(items.size() - leading, isLast ? 0 : context);
        int folded = skipped + items.size() - leading - trailing;
        if (folded <= 1 && skipped == 0) {
            items.forEach(this::addSame);
        } else {
            items.subList(0, leading).forEach(this::addSame);
            lines.add(TextLine.faint("  ... " + TextLine.count(folded, "equal " + noun)));
            items.subList(items.size() - trailing, items.size()).forEach(this::addSame);
        }
    }

    /** Adds items that differ. Both sides get a share of the room, so that the actual one is always seen. */
    void changed(List<String> expected, List<String> actual) {
        int room = Math.max(2, maxLines - lines.size());
        int left = Math.min(expected.size(), Math.max(room / 2, room - actual.size()));
        int right = Math.min(actual.size(), room - left);
        boolean marked = expected.size() == actual.size() && 3 * expected.size() <= Math.max(3, room);
        List<Change> changes = new ArrayList<>();
        for (int index = 0;
                index < Math.min(left, right) && !expected.get(index).equals(actual.get(index));
                index++) {
            changes.add(new Change(expected.get(index), actual.get(index)));
        }
        addSide(true, expected, left, changes, marked);
        addSide(false, actual, right, changes, marked);
    }

    List<TextLine> finish(boolean hasMore, Supplier<String> whole) {
        if (hasMore) {
            lines.add(TextLine.faint("  ... the rest is not shown. " + whole.get()));
        } else if (isCut || chars > LARGE_CHARS) {
            lines.add(TextLine.faint("  " + whole.get()));
        }
        return lines;
    }

    private void addSame(String item) {
        lines.add(TextLine.plain("  " + visible.show(Visible.cut(item, MAX_LINE_CHARS / 2))));
    }

    private void addSide(boolean isExpected, List<String> items, int shown, List<Change> changes, boolean marked) {
        TextLine.Style style = isExpected ? TextLine.Style.EXPECTED : TextLine.Style.ACTUAL;
        String sign = isExpected ? "- " : "+ ";
        for (int index = 0; index < shown; index++) {
            String item = items.get(index);
            Change change = index < changes.size() ? changes.get(index) : null;
            isCut |= item.length() > MAX_LINE_CHARS;
            if (change == null || (!change.isSmall() && item.length() <= MAX_LINE_CHARS)) {
                lines.add(new TextLine(style, sign + visible.showChange(Visible.cut(item, MAX_LINE_CHARS))));
                continue;
            }
            List<String> text = change.show(isExpected, visible, CHARS_AROUND_CHANGE, MAX_LINE_CHARS);
            lines.add(new TextLine(style, sign + text.get(0)));
            // The marks go under the actual line, unless that has only lost something.
            boolean hasMarks = isExpected
                    ? change.show(false, visible, CHARS_AROUND_CHANGE, MAX_LINE_CHARS)
                            .get(1)
                            .isEmpty()
                    : !text.get(1).isEmpty();
            if (marked && hasMarks && change.isSmall() && item.length() >= LEAST_MARKED_CHARS) {
                lines.add(new TextLine(style, "  " + text.get(1)));
            }
        }
        if (shown < items.size()) {
            isCut = true;
            lines.add(new TextLine(style, sign + "... " + TextLine.count(items.size() - shown, "more " + noun)));
        }
    }
}
