package dev.rune.report.console;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.rune.report.failure.Explanation;
import dev.rune.report.failure.Frame;
import dev.rune.report.failure.Place;
import dev.rune.report.failure.TextLine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Shows the way from a failure's place to its test. The frames of libraries fold, and the runner's are left out. */
final class FrameLines {
    private static final Pattern RUNNER =
            Pattern.compile("(org\\.junit|junit|org\\.testng|org\\.apache\\.maven\\.surefire"
                    + "|dev\\.rune|jdk\\.internal\\.reflect|sun\\.reflect|java\\.lang\\.(reflect|invoke))\\..*");

    /** A hang or a crash has nothing but its stack, so more of that is shown. */
    private static final int TOP_FRAMES_OF_A_STACK = 6;

    private final Explanation why;
    private final Detail detail;
    private final List<TextLine> lines = new ArrayList<>();
    private final List<Frame> folded = new ArrayList<>();

    private FrameLines(Explanation why, Detail detail) {
        this.why = why;
        this.detail = detail;
    }

    static List<TextLine> of(Explanation why, Detail detail) {
        FrameLines frames = new FrameLines(why, detail);
        if (why.frame().isPresent()) {
            frames.addWayToTest(why.frame().get(), why.ownFrame().orElseThrow());
        } else {
            why.frames.stream()
                    .filter(frame -> !RUNNER.matcher(frame.className).matches())
                    .limit(detail.frames + 1L)
                    .forEach(frames::addFrame);
        }
        return frames.lines;
    }

    /** Returns a place's path and its statement. */
    static List<TextLine> of(Place place, String remark) {
        List<TextLine> lines = new ArrayList<>(List.of(TextLine.plain(place + remark)));
        int digits = Integer.toString(place.firstLine + place.source.size() - 1).length();
        for (int index = 0; index < place.source.size(); index++) {
            lines.add(TextLine.plain(String.format(
                    Locale.ROOT, "%" + digits + "d | %s", place.firstLine + index, place.source.get(index))));
        }
        return lines;
    }

    private void addWayToTest(Frame deepest, Frame own) {
        int first = why.frames.indexOf(deepest);
        if (!why.isAssertion() && detail.frames > 0) {
            int top = Math.min(first, isOnlyAStack() ? Math.min(detail.frames, TOP_FRAMES_OF_A_STACK) : 1);
            why.frames.subList(0, top).forEach(this::addFrame);
            folded.addAll(why.frames.subList(top, first));
        }
        addPlace(deepest);
        int shown = 0;
        for (Frame frame : why.frames.subList(first + 1, Math.max(first + 1, why.frames.indexOf(own)))) {
            if (why.places().containsKey(frame) && shown++ < detail.frames) {
                addFrame(frame);
            } else {
                folded.add(frame);
            }
        }
        if (own.line != deepest.line || !own.sourcePath().equals(deepest.sourcePath())) {
            addPlace(own);
        }
    }

    /** True if nothing was thrown. Rune's own words for what happened, such as a fixture that hangs, have no package. */
    private boolean isOnlyAStack() {
        return why.attempt.outcome.isFatal() || !why.root.type().contains(".");
    }

    private void addPlace(Frame frame) {
        addFold();
        if (isOnlyAStack()) {
            lines.add(TextLine.faint("  at " + frame));
        }
        lines.addAll(of(requireNonNull(why.places().get(frame)), "  in " + frame.sourceMethod()));
    }

    private void addFrame(Frame frame) {
        addFold();
        boolean inProject = why.places().containsKey(frame);
        lines.add(TextLine.faint("  at " + (inProject ? frame.shortName() + "(" + frame.location() + ")" : frame)));
    }

    private void addFold() {
        if (!folded.isEmpty() && detail.frames > 0) {
            Set<String> owners = folded.stream()
                    .map(frame -> frame.packageName().replaceFirst("^([^.]+\\.[^.]+)\\..*", "$1"))
                    .filter(name -> !name.isEmpty())
                    .collect(toCollection(LinkedHashSet::new));
            lines.add(TextLine.faint("  ... " + TextLine.count(folded.size(), "frame")
                    + (owners.isEmpty() ? "" : " in " + Words.firstFew(owners))));
        }
        folded.clear();
    }
}
