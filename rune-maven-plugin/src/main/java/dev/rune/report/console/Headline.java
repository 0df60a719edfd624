package dev.rune.report.console;

import dev.rune.model.Flake;
import dev.rune.model.Outcome;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.values.Values;
import dev.rune.report.Cause;
import dev.rune.report.Failure;
import dev.rune.report.failure.Explanation;
import dev.rune.report.failure.Frame;
import dev.rune.report.failure.Thrown;
import dev.rune.report.failure.Visible;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words a failure in one line. */
public final class Headline {
    private static final int MAX_CHARS = 160;
    private static final int MAX_DISPLAY_CHARS = 80;

    /** Values this short are compared at a glance, and need no diff. */
    private static final int TINY_CHARS = 12;

    /** Matches a value that looks on one line as it is. */
    private static final Pattern PLAIN = Pattern.compile("(?! )(?!.*  )[ -~]*(?<! )");

    private static final Pattern START_OF_VALUES =
            Pattern.compile("( ==> )?\\b([Ee]xpected *[:\\[]|Expecting( actual| map)?:)|diff \\(-expected");

    private final Failure failure;
    private final Explanation why;
    private final Visible visible;

    public Headline(Failure failure, Visible visible) {
        this.failure = failure;
        this.visible = visible;
        why = failure.explain();
    }

    /** Words a cause by its first failure, and counts the others. */
    public static String of(Cause cause, Visible visible) {
        int others = cause.failures.size() - 1;
        return new Headline(cause.first(), visible).alone()
                + (others == 0 ? "" : String.format(Locale.ROOT, "  and %,d more with this cause", others));
    }

    /** Returns the test's display name in quotes after two spaces, or empty if that would only repeat its name. */
    public static String displayName(TestCase test) {
        // Below a row of a class, a method's own display name is often just its name.
        int own = test.displayName.lastIndexOf(" > " + test.method + "(");
        String shown =
                own > 0 && test.displayName.endsWith(")") ? test.displayName.substring(0, own) : test.displayName;
        boolean repeats = test.standsForClass()
                || shown.equals(test.name)
                || shown.equals(test.method)
                || (shown.startsWith(test.name + "(") && shown.endsWith(")"));
        return repeats ? "" : "  \"" + Words.oneLine(Visible.cut(shown, MAX_DISPLAY_CHARS)) + "\"";
    }

    /** Words an exception with its type, which an assertion's message does without. */
    static String of(Thrown thrown, boolean withType, int maxChars) {
        String message = Words.oneLine(Visible.cut(thrown.message().strip(), maxChars));
        if (message.isEmpty()) {
            return thrown.type().isEmpty() ? "failed without an exception" : thrown.type();
        }
        return (withType && !thrown.type().isEmpty() ? Words.printable(thrown.simpleType()) + ": " : "") + message;
    }

    Explanation explanation() {
        return why;
    }

    /** Returns the status, the module and the test. */
    String test() {
        TestResult result = failure.result;
        String word = result.status().word();
        String status =
                result.failsBuild() ? word.toUpperCase(Locale.ROOT) : result.failsInQuarantine() ? "quarantined" : word;
        return Words.row(status, failure.execution, Words.fullName(result.test) + displayName(result.test));
    }

    /** Returns the whole line, for a failure that is told in nothing else. */
    public String alone() {
        return test() + known() + "  " + what() + location();
    }

    /** Returns the line that comes above the failure's details, without what they show better. */
    String aboveDetails() {
        String what = showsMessage() ? message() : needsDiff() ? (isLeadLong() ? "" : lead()) : firstLine();
        return test() + known() + (what.isEmpty() ? "" : "  " + what) + location();
    }

    /** Words what went wrong. */
    public String what() {
        if (showsMessage() || !needsDiff()) {
            return message();
        }
        return (lead().isEmpty() ? "" : lead() + "  ")
                + why.diff().orElseThrow().summary(visible);
    }

    /** True if the line has all of the message. */
    boolean showsMessage() {
        String message = why.root.message().strip();
        if (why.diff().isEmpty()) {
            return message.length() <= MAX_CHARS && message.lines().count() <= 2;
        }
        Values values = why.values.orElseThrow();
        return message.length() <= MAX_CHARS * 2 / 3 && isPlain(values.expected()) && isPlain(values.actual());
    }

    boolean needsDiff() {
        return why.diff().isPresent()
                && !(showsMessage()
                        && !why.diff().get().isByElement()
                        && Stream.of(
                                        why.values.orElseThrow().expected(),
                                        why.values.orElseThrow().actual())
                                .allMatch(value -> value.length() <= TINY_CHARS
                                        && why.root.message().contains(value)));
    }

    /** Returns the message's first line, which is all that the heading has of a long one. */
    String firstLine() {
        String first = why.root.message().strip().lines().findFirst().orElse("");
        return (hasType() ? Words.printable(why.root.simpleType()) + ": " : "")
                + Words.oneLine(Visible.cut(first, MAX_CHARS));
    }

    boolean isFirstLineCut() {
        return why.root.message().strip().lines().findFirst().orElse("").length() > MAX_CHARS;
    }

    String location() {
        String className = TestCase.topLevel(failure.result.test.codeClass);
        String ofJvm = why.attempt.problem.location;
        // Without sources, the test JVM's guess is taken unless it may be a library's line.
        boolean isOwn =
                why.frames.isEmpty() || ofJvm.startsWith(className.substring(className.lastIndexOf('.') + 1) + ".");
        String location = why.blamedFrame().map(Frame::location).orElse(isOwn ? ofJvm : "");
        return location.isEmpty() ? "" : "  (" + Words.printable(location) + ")";
    }

    private String message() {
        return of(why.root, hasType(), MAX_CHARS);
    }

    private boolean hasType() {
        // A type without a package is Rune's own word for an exit status or a leak, which the message repeats.
        boolean isThrown = why.root.type().contains(".") || why.attempt.outcome == Outcome.ERROR;
        return isThrown && !why.root.type().isEmpty() && !why.isAssertion() && !why.attempt.outcome.isFatal();
    }

    /** Returns what the message says before its values, such as a description that the test gave. */
    String wholeLead() {
        String message = why.root.message();
        Matcher values = START_OF_VALUES.matcher(message);
        return (values.find() ? message.substring(0, values.start()) : message).strip();
    }

    /** True if that needs lines of its own. */
    boolean isLeadLong() {
        return !showsMessage()
                && (wholeLead().length() > MAX_CHARS || wholeLead().lines().count() > 2);
    }

    private String lead() {
        return Words.oneLine(Visible.cut(wholeLead(), MAX_CHARS));
    }

    private String known() {
        TestResult result = failure.result;
        Flake flake = result.flake();
        if (result.status() != Status.FLAKY && flake.polluters.isEmpty()) {
            return result.runs() > 0 ? "  " + Words.rate(result) : "";
        }
        return "  " + flake.word()
                + (flake.polluters.isEmpty() ? "" : ", polluted by " + Words.oneLine(flake.polluterNames()))
                + (flake.recentRuns > 1
                        ? ", flaky in " + flake.flakyRuns + " of the last " + flake.recentRuns + " runs"
                        : "");
    }

    private static boolean isPlain(String value) {
        return value.length() <= MAX_CHARS && PLAIN.matcher(value).matches();
    }
}
