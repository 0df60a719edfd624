package dev.rune.report.console;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.model.TestCase;
import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.StandardStream;
import dev.rune.report.BuildProblem;
import dev.rune.report.Cause;
import dev.rune.report.Failure;
import dev.rune.report.failure.Explanation;
import dev.rune.report.failure.Frame;
import dev.rune.report.failure.TextLine;
import dev.rune.report.failure.Thrown;
import dev.rune.report.failure.Visible;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a cause or a problem in lines, for the console and the page. The first line is the heading. */
public final class FailureText {

    private static final int NAMES_LINE_CHARS = 80;
    private static final int MAX_SHARED_LINES = 15;
    private static final int MAX_REMARK_CHARS = 80;
    private static final int MAX_SEARCHED = 200;
    private static final int NAMES_PER_MESSAGE = 5;

    /** AssertJ says after the values how it compared them, and which fields differ. */
    private static final Pattern AFTER_VALUES = Pattern.compile("\\A(\\[.*] )?\\r?\\n[Ee]xpect(?s:.*?)\\n(?=when )");

    private final Visible visible;
    private final Detail detail;

    public FailureText(Visible visible, Detail detail) {
        this.visible = visible;
        this.detail = detail;
    }

    public List<TextLine> of(Cause cause) throws IOException {
        Failure failure = cause.first();
        Headline headline = new Headline(failure, visible);
        Explanation why = headline.explanation();
        List<TextLine> lines = new ArrayList<>(List.of(new TextLine(TextLine.Style.HEADING, headline.aboveDetails())));
        if (headline.needsDiff()) {
            if (headline.isLeadLong()) {
                addText(headline.wholeLead().lines(), lines);
            }
            addDiff(failure, why, lines);
        } else if (!headline.showsMessage()) {
            addText(why.root.message().strip().lines().skip(headline.isFirstLineCut() ? 0 : 1), lines);
        }
        addRelatives(why, lines);
        lines.addAll(FrameLines.of(why, detail));
        if (failure.execution.isCaptured || detail == Detail.PAGE) {
            addOutput(why.attempt.output, lines);
        }
        addNames(cause, headline.what(), lines);
        lines.add(new TextLine(TextLine.Style.COMMAND, failure.rerun()));
        return printable(lines);
    }

    public List<TextLine> of(BuildProblem problem) {
        List<TextLine> lines = new ArrayList<>(List.of(new TextLine(TextLine.Style.HEADING, heading(problem))));
        boolean isCut = problem.message.lines().findFirst().orElse("").length() > detail.lineChars();
        addText(problem.message.lines().skip(isCut ? 0 : 1), lines);
        problem.place.ifPresent(place -> lines.addAll(FrameLines.of(place, "")));
        return printable(lines);
    }

    /** Words a problem in one line. */
    public String heading(BuildProblem problem) {
        String first = Visible.cut(problem.message.lines().findFirst().orElse(""), detail.lineChars());
        String place = problem.place
                .map(known -> "(" + known.toString().substring(known.file.lastIndexOf('/') + 1) + ")")
                .orElse("");
        return Words.printable(Stream.of("FAILED", problem.module, problem.goal, first, place)
                .filter(part -> !part.isEmpty())
                .collect(joining("  ")));
    }

    private void addDiff(Failure failure, Explanation why, List<TextLine> lines) {
        lines.add(TextLine.faint("Expected (-) and actual (+):"));
        lines.addAll(why.diff()
                .orElseThrow()
                .lines(
                        visible,
                        detail.context,
                        detail.diff,
                        () -> failure.execution.valueFiles.describe(why.values.orElseThrow())));
        Matcher values = AFTER_VALUES.matcher(why.root.message());
        if (values.find()) {
            addText(why.root.message().substring(values.end()).lines(), lines);
        }
    }

    private void addText(Stream<String> text, List<TextLine> lines) {
        List<String> all = text.filter(line -> !line.isBlank()).collect(toList());
        // A long message keeps its end too, which is where the actual value usually is.
        int head = all.size() <= detail.message + 1 ? all.size() : (detail.message + 1) / 2;
        int tail = head == all.size() ? 0 : detail.message / 2;
        all.subList(0, head).forEach(line -> lines.add(TextLine.plain(shortened(line))));
        if (head + tail < all.size()) {
            lines.add(TextLine.faint(
                    "... " + TextLine.count(all.size() - head - tail, "more line") + ", in the reports"));
        }
        all.subList(all.size() - tail, all.size()).forEach(line -> lines.add(TextLine.plain(shortened(line))));
    }

    private String shortened(String line) {
        int half = detail.lineChars() / 2;
        return line.length() <= 2 * half
                ? line
                : Visible.cut(line, half) + line.substring(line.offsetByCodePoints(line.length(), -half / 2));
    }

    /** Adds the exceptions around the root cause that have something of their own to say, and the other failures. */
    private void addRelatives(Explanation why, List<TextLine> lines) {
        List<String> relatives = new ArrayList<>();
        for (Thrown other : why.others) {
            Optional<Frame> frame = other.frames.stream()
                    .filter(each ->
                            why.places().keySet().stream().anyMatch(known -> known.fileName.equals(each.fileName)))
                    .findFirst();
            relatives.add("also " + Headline.of(other, true, detail.lineChars())
                    + frame.map(known -> "  (" + known.location() + ")").orElse(""));
        }
        for (int index = why.wrappers.size() - 1; index >= 0; index--) {
            Thrown wrapper = why.wrappers.get(index);
            Thrown inner = index == why.wrappers.size() - 1 ? why.root : why.wrappers.get(index + 1);
            if (!wrapper.isCollector()) {
                boolean repeats =
                        wrapper.message().isBlank() || wrapper.message().startsWith(inner.type());
                relatives.add("wrapped in "
                        + (repeats ? wrapper.simpleType() : Headline.of(wrapper, true, detail.lineChars())));
            }
        }
        int shown = relatives.size() <= detail.frames + 1 ? relatives.size() : detail.frames;
        relatives.subList(0, shown).forEach(line -> lines.add(TextLine.plain(line)));
        if (shown > 0 && shown < relatives.size()) {
            lines.add(TextLine.faint(
                    "... " + TextLine.count(relatives.size() - shown, "more exception") + ", in the reports"));
        }
    }

    private void addOutput(CapturedOutput output, List<TextLine> lines) throws IOException {
        int maxChars = 120 * detail.output;
        StringBuilder tail = new StringBuilder();
        if (maxChars > 0) {
            output.copyTo(
                    text -> tail.append(text).delete(0, Math.max(0, tail.length() - maxChars)),
                    EnumSet.allOf(StandardStream.class),
                    8L * maxChars);
        }
        List<String> all = tail.toString().lines().collect(toList());
        if (!all.isEmpty()) {
            boolean isWhole = tail.length() < maxChars && all.size() <= detail.output;
            lines.add(TextLine.faint(isWhole ? "Output:" : "The end of its output:"));
            all.subList(Math.max(0, all.size() - detail.output), all.size())
                    .forEach(line -> lines.add(TextLine.plain("  " + Visible.cut(line, detail.lineChars()))));
        }
    }

    /** Names the other failures. They share lines, unless there is room for what sets each apart. */
    private void addNames(Cause cause, String what, List<TextLine> lines) {
        List<Failure> others = cause.failures.subList(1, cause.failures.size());
        if (others.isEmpty() || detail.names == 0) {
            return;
        }
        lines.add(TextLine.faint(String.format(Locale.ROOT, "and %,d more with this cause:", others.size())));
        List<String> remarks = others.size() > detail.names
                ? List.of()
                : others.stream().map(other -> remarkOn(other, what)).collect(toList());
        boolean lineEach = remarks.stream().anyMatch(remark -> !remark.isEmpty());
        List<String> rows = new ArrayList<>();
        for (int index = 0; index < others.size(); index++) {
            String name = nameAfter(cause.failures.get(index), others.get(index));
            int last = rows.size() - 1;
            if (lineEach) {
                rows.add(name + remarks.get(index));
            } else if (last >= 0 && rows.get(last).length() + name.length() < NAMES_LINE_CHARS) {
                rows.set(last, rows.get(last) + ", " + name);
            } else if (rows.size() < Math.min(detail.names, MAX_SHARED_LINES)) {
                rows.add(name);
            } else {
                rows.set(last, rows.get(last) + ", ...");
                break;
            }
        }
        if (remarks.isEmpty()) {
            rows.addAll(otherMessages(others, what));
        }
        rows.forEach(row -> lines.add(TextLine.plain("  " + row)));
    }

    /** Where there is no room for a remark on each, this gives the first few exceptions that say something else. */
    private List<String> otherMessages(List<Failure> others, String whatOfFirst) {
        Set<String> seen = new HashSet<>(Set.of(whatOfFirst));
        return others.stream()
                .limit(MAX_SEARCHED)
                .filter(other -> !other.explain().isAssertion())
                .filter(other -> seen.add(new Headline(other, visible).what()))
                .limit(detail.names / NAMES_PER_MESSAGE)
                .map(other -> Words.fullName(other.result.test) + remarkOn(other, whatOfFirst))
                .collect(toList());
    }

    private String remarkOn(Failure other, String whatOfFirst) {
        String what = new Headline(other, visible).what();
        return Headline.displayName(other.result.test)
                + (what.equals(whatOfFirst) ? "" : "  " + Visible.cut(what, MAX_REMARK_CHARS));
    }

    /** Names a test without the module, the package and the class that it shares with the one before it. */
    private static String nameAfter(Failure previous, Failure failure) {
        TestCase test = failure.result.test;
        if (previous.execution != failure.execution) {
            return failure.execution.label + " " + Words.fullName(test);
        }
        String before = previous.result.test.className;
        int simple = test.className.lastIndexOf('.') + 1;
        if (test.className.equals(before) && !test.standsForClass()) {
            return Words.oneLine("#" + test.name);
        }
        boolean samePackage =
                simple == before.lastIndexOf('.') + 1 && before.regionMatches(0, test.className, 0, simple);
        return Words.oneLine(test.fullName().substring(samePackage ? simple : 0));
    }

    private static List<TextLine> printable(List<TextLine> lines) {
        return lines.stream()
                .map(line -> new TextLine(line.style, Words.printable(line.text)))
                .collect(toList());
    }
}
