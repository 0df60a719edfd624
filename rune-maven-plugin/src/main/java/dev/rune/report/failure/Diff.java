package dev.rune.report.failure;

import static java.util.stream.Collectors.toList;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import dev.rune.model.values.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How two values differ: by element if they are collections, and otherwise by line. */
public final class Diff {
    /** Between the values' equal ends, only this many lines or elements are compared, which bounds the time. */
    private static final int MAX_ITEMS = 2000;

    private static final int EDITS_IN_SIGNATURE = 20;
    private static final int SUMMARY_CHARS = 40;

    /** Shorter values count whole in a signature, since 12 for 11 is not the same mistake as 2 for 1. */
    private static final int LEAST_CHARS_FOR_EDITS = 10;

    private final Values values;
    private final List<String> expected;
    private final List<String> actual;
    private final boolean byElement;

    /** The number of equal items at the start. The deltas' positions count from there. */
    private final int head;

    private final List<AbstractDelta<String>> deltas;

    /** True if there may be differences beyond what was compared. */
    private final boolean isPartial;

    Diff(Values values) {
        this.values = values;
        String left = values.expected();
        String right = values.actual();
        Optional<List<List<String>>> elements = elements(left, right, values.isUnordered);
        byElement = elements.isPresent();
        // A last line break is kept only where it is a difference, and then it is shown.
        boolean keepEnd = left.endsWith("\n") != right.endsWith("\n");
        expected = elements.map(both -> both.get(0)).orElseGet(() -> lines(left, keepEnd));
        actual = elements.map(both -> both.get(1)).orElseGet(() -> lines(right, keepEnd));
        int shorter = Math.min(expected.size(), actual.size());
        int first = Arrays.mismatch(expected.toArray(), actual.toArray());
        head = first < 0 ? shorter : first;
        int tail = 0;
        while (head + tail < shorter
                && expected.get(expected.size() - 1 - tail).equals(actual.get(actual.size() - 1 - tail))) {
            tail++;
        }
        isPartial = values.isExcerpt() || Math.max(expected.size(), actual.size()) - tail - head > MAX_ITEMS;
        deltas = deltas(
                expected.subList(head, Math.min(expected.size() - tail, head + MAX_ITEMS)),
                actual.subList(head, Math.min(actual.size() - tail, head + MAX_ITEMS)));
        if (isPartial) {
            dropEffectOfCut(Math.min(shorter - tail - head, MAX_ITEMS));
        }
    }

    /** Returns the library's edits, with those that touch each other joined. */
    static List<AbstractDelta<String>> deltas(List<String> from, List<String> to) {
        List<AbstractDelta<String>> joined = new ArrayList<>();
        // Texts with different line ends share no line, which is the slowest case for the library.
        if (from.size() + to.size() > 0 && to.stream().noneMatch(new HashSet<>(from)::contains)) {
            joined.add(new ChangeDelta<>(new Chunk<>(0, from), new Chunk<>(0, to)));
            return joined;
        }
        for (AbstractDelta<String> delta :
                DiffUtils.diff(from, to, new MyersDiffWithLinearSpace<String>()).getDeltas()) {
            AbstractDelta<String> last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last != null && end(last.getSource()) == delta.getSource().getPosition()) {
                joined.set(
                        joined.size() - 1,
                        new ChangeDelta<>(
                                span(from, last.getSource(), delta.getSource()),
                                span(to, last.getTarget(), delta.getTarget())));
            } else {
                joined.add(delta);
            }
        }
        return joined;
    }

    boolean isEmpty() {
        return deltas.isEmpty();
    }

    public boolean isByElement() {
        return byElement;
    }

    /** Returns the edits without their surroundings, which is what failures with one cause have in common. */
    String signature() {
        Set<String> edits = new TreeSet<>();
        for (AbstractDelta<String> delta : deltas.subList(0, Math.min(deltas.size(), EDITS_IN_SIGNATURE))) {
            String left = String.join("\n", delta.getSource().getLines());
            String right = String.join("\n", delta.getTarget().getLines());
            Change change = left.equals(right) ? null : new Change(left, right);
            edits.addAll(
                    change != null && change.isSmall() && left.length() > LEAST_CHARS_FOR_EDITS
                            ? change.edits
                            : List.of(left.hashCode() + " " + right.hashCode()));
        }
        return edits.toString();
    }

    /** Words the first difference in a part of a line. */
    public String summary(Visible visible) {
        List<String> left = deltas.get(0).getSource().getLines();
        List<String> right = deltas.get(0).getTarget().getLines();
        int context = SUMMARY_CHARS / 3;
        if (left.isEmpty() || right.isEmpty() || left.get(0).equals(right.get(0))) {
            String item = Visible.cut((left.isEmpty() ? right : left).get(0), SUMMARY_CHARS);
            return (left.isEmpty() ? "unexpected " : "missing ") + noun() + " <" + visible.showChange(item) + ">";
        }
        Change change = new Change(left.get(0), right.get(0));
        return "expected <" + change.show(true, visible, context, SUMMARY_CHARS).get(0) + "> but was <"
                + change.show(false, visible, context, SUMMARY_CHARS).get(0) + ">";
    }

    /**
     * Returns the lines that show the difference.
     *
     * @param context the number of equal items that are shown on each side of a change
     * @param whole asked only if something is left out, for a sentence on where the whole values are
     */
    public List<TextLine> lines(Visible visible, int context, int maxLines, Supplier<String> whole) {
        DiffLines lines = new DiffLines(visible, noun(), context, maxLines);
        int position = 0;
        for (AbstractDelta<String> delta : deltas) {
            if (lines.isFull()) {
                break;
            }
            int start = head + delta.getSource().getPosition();
            lines.same(
                    expected.subList(position, start),
                    position == 0 && lines.isEmpty() ? Math.max(0, values.skippedLines) : 0,
                    false);
            lines.changed(delta.getSource().getLines(), delta.getTarget().getLines());
            position = start + delta.getSource().size();
        }
        boolean allShown = position == head + end(deltas.get(deltas.size() - 1).getSource());
        if (allShown && !isPartial) {
            lines.same(expected.subList(position, expected.size()), 0, true);
        }
        return lines.finish(!allShown || isPartial, whole);
    }

    private String noun() {
        return byElement ? "element" : "line";
    }

    /** Where the comparison was cut, an earlier insertion looks like one more difference. */
    private void dropEffectOfCut(int compared) {
        while (deltas.size() > 1) {
            AbstractDelta<String> last = deltas.get(deltas.size() - 1);
            if (Math.max(end(last.getSource()), end(last.getTarget())) < compared) {
                return;
            }
            deltas.remove(deltas.size() - 1);
        }
    }

    private static Optional<List<List<String>>> elements(String left, String right, boolean unordered) {
        Optional<String> opening =
                Elements.opening(left).filter(Elements.opening(right).orElse("")::equals);
        List<String> from = opening.flatMap(start -> Elements.of(left, start)).orElse(null);
        List<String> to = opening.flatMap(start -> Elements.of(right, start)).orElse(null);
        if (from == null || to == null || from.equals(to) || Math.max(from.size(), to.size()) < 2) {
            return Optional.empty();
        }
        List<List<String>> sorted = Stream.of(from, to)
                .map(items -> items.stream().sorted().collect(toList()))
                .collect(toList());
        // A map prints its entries in an order that means nothing.
        boolean sort = (unordered || left.startsWith("{")) && !sorted.get(0).equals(sorted.get(1));
        return Optional.of(sort ? sorted : List.of(from, to));
    }

    private static List<String> lines(String text, boolean keepEnd) {
        boolean ends = text.endsWith("\n");
        List<String> lines = Arrays.asList((ends ? text.substring(0, text.length() - 1) : text).split("\n", -1));
        if (ends && keepEnd) {
            lines.set(lines.size() - 1, lines.get(lines.size() - 1) + "\n");
        }
        return lines;
    }

    private static int end(Chunk<String> chunk) {
        return chunk.getPosition() + chunk.size();
    }

    private static Chunk<String> span(List<String> all, Chunk<String> first, Chunk<String> last) {
        return new Chunk<>(first.getPosition(), all.subList(first.getPosition(), end(last)));
    }
}
