package dev.rune.report.failure;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import dev.rune.model.values.MessageValues;
import dev.rune.model.values.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one failed attempt means. The console, the page, the events and the merge all show this. */
public final class Explanation {
    /** Only this many frames are looked up, as a stack that overflowed repeats a few of them a thousand times. */
    private static final int MAX_FRAMES = 400;

    /** The type decides, since TestNG calls any exception a failure. */
    private static final Pattern ASSERTION = Pattern.compile(
            ".*(Assertion\\w*Error|ComparisonFailure|MultipleFailures|ConditionNotSatisfied).*|org\\.mockito\\.exceptions\\.verification\\..*");

    private static final Pattern NUMBER = Pattern.compile("@\\p{XDigit}+|\\d+");
    private static final String NOT_INITIALISED = "Could not initialize class ";

    public final Attempt attempt;
    public final Thrown root;

    /** The exceptions around the root cause, the outermost first. */
    public final List<Thrown> wrappers;

    /** The root causes of the other failures that were collected or suppressed on the way. */
    public final List<Thrown> others = new ArrayList<>();

    /** The root cause's frames, followed by a wrapper's if the root cause was thrown on another thread. */
    public final List<Frame> frames = new ArrayList<>();

    public final Optional<Values> values;

    private final TestCase test;
    private final Map<Frame, Place> places = new LinkedHashMap<>();
    private @Nullable Diff diff;

    public Explanation(TestCase test, Attempt attempt, Sources sources) {
        this.test = test;
        this.attempt = attempt;
        List<Thrown> chain = Thrown.of(attempt.problem).chain();
        // Rune has worded a crash itself, and a cause in its trace says less.
        int last = attempt.outcome.isFatal() ? 0 : chain.size() - 1;
        root = chain.get(last);
        wrappers = chain.subList(0, last);
        chain.forEach(thrown -> thrown.others().forEach(other -> others.add(rootOf(other))));
        for (int index = chain.size() - 1; index >= 0 && testFrame().isEmpty(); index--) {
            addFrames(chain.get(index).frames, sources);
        }
        values = attempt.problem.values().or(() -> isAssertion() ? MessageValues.in(root.message()) : Optional.empty());
    }

    public boolean isAssertion() {
        return attempt.problem.values().isPresent()
                || ASSERTION.matcher(root.type()).matches();
    }

    /** Returns the place of each frame that is in the project's sources, the deepest first. */
    public Map<Frame, Place> places() {
        return places;
    }

    /** Returns the deepest frame that is in the project's sources. */
    public Optional<Frame> frame() {
        return places.keySet().stream().findFirst();
    }

    public Optional<Place> place() {
        return frame().map(places::get);
    }

    /** Returns the frame of the test's own method, or else the outermost one in the project, such as a set-up's. */
    public Optional<Frame> ownFrame() {
        return testFrame().or(() -> places.keySet().stream().reduce((inner, outer) -> outer));
    }

    /** An assertion or a hang is located in the test, as its deepest frame is often a helper's that all tests share. */
    public Optional<Frame> blamedFrame() {
        return isAssertion() || attempt.outcome == Outcome.TIMED_OUT ? ownFrame() : frame();
    }

    /** Returns the difference, or empty if the values are unknown or print alike. */
    public Optional<Diff> diff() {
        if (diff == null && values.isPresent()) {
            diff = new Diff(values.get());
        }
        return Optional.ofNullable(diff).filter(known -> !known.isEmpty());
    }

    /** Returns where the root cause was thrown, in words that are equal for two failures at one place. */
    public String site() {
        return root.type() + " "
                + place().map(Place::toString)
                        .orElseGet(() -> frames.stream().limit(1).collect(toList()) + attempt.problem.location);
    }

    /**
     * Returns words that are equal for failures with one cause. An exception's message often has the input in it, so its
     * place decides. An assertion may be in a helper that all tests call, so there what differs counts too.
     */
    public String cause() {
        if (!isAssertion() && place().isPresent()) {
            return site();
        }
        return site() + " "
                + diff().map(Diff::signature)
                        .orElseGet(() -> NUMBER.matcher(Visible.cut(root.message(), 1000))
                                .replaceAll("0"));
    }

    /** Names what this failure has broken for later tests: a class that it was initialising, or a Spring context. */
    public List<String> broke() {
        List<String> broken = frames.stream()
                .filter(frame -> frame.method.equals("<clinit>"))
                .map(frame -> NOT_INITIALISED + frame.className)
                .collect(toList());
        if (attempt.problem.summary().startsWith("Failed to load ApplicationContext")) {
            broken.addAll(contexts());
        }
        return broken;
    }

    /** Names what an earlier failure has broken, if this failure only repeats that. The likeliest comes first. */
    public List<String> echoes() {
        String message = root.message();
        if (message.startsWith("ApplicationContext failure threshold")) {
            return contexts();
        }
        return message.startsWith(NOT_INITIALISED) ? List.of(message) : List.of();
    }

    private List<String> contexts() {
        return List.of("The context of " + test.unit(), "A context");
    }

    private Optional<Frame> testFrame() {
        return places.keySet().stream()
                .filter(frame -> frame.sourceMethod().equals(test.method))
                .filter(frame -> TestCase.topLevel(frame.className).equals(TestCase.topLevel(test.codeClass))
                        || isOutermost(frame))
                .findFirst();
    }

    /** An inherited test's class is unknown here, but no frame of the project's calls a test. */
    private boolean isOutermost(Frame frame) {
        return frames.stream().skip(frames.indexOf(frame) + 1L).noneMatch(places::containsKey);
    }

    /** Adds an exception's frames, unless its cause has had them all, as it has if it was thrown on the same thread. */
    private void addFrames(List<Frame> more, Sources sources) {
        if (!places.isEmpty() && isOnOneThread(more)) {
            return;
        }
        for (Frame frame : more.subList(0, Math.min(more.size(), MAX_FRAMES))) {
            frames.add(frame);
            if (frame.line > 0) {
                sources.find(frame.sourcePath(), frame.line).ifPresent(place -> places.put(frame, place));
            }
        }
    }

    private boolean isOnOneThread(List<Frame> outer) {
        return outer.isEmpty() || frames.contains(outer.get(outer.size() - 1));
    }

    private static Thrown rootOf(Thrown thrown) {
        List<Thrown> chain = thrown.chain();
        return chain.get(chain.size() - 1);
    }
}
