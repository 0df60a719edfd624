package dev.rune.model.values;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the compared values from the usual messages of JUnit, TestNG, AssertJ, Hamcrest and Truth. */
public final class MessageValues {
    private static final Pattern ANY_ORDER =
            Pattern.compile("\\nto contain (exactly in any order|only):|(?m)^(missing|unexpected) \\(\\d+\\) *:");
    private static final Pattern JAVA_ESCAPE = Pattern.compile("\\\\([nrt\"\\\\])");

    private static final List<Form> FORMS = Arrays.asList(
            // AssertJ has these two. What follows the values is not indented.
            new Form("\\nexpected: ", "\\r?\\n but was: ", "\\r?\\nwhen |\\z", false, MessageValues::fromAssertJ),
            new Form(
                    "\\nExpecting(?: actual| map)?:(?=\\r?\\n)",
                    "\\r?\\nto (?:be equal to|contain only|contain exactly in any order|contain exactly \\(and in same order\\)):",
                    "\\r?\\n(?=[a-z]|\\z)|\\z",
                    true,
                    MessageValues::fromAssertJ),
            new Form(
                    "\\nExpected: (?:is )?(?=[\"<\\[])",
                    "\\r?\\n +but: was ",
                    "\\z",
                    false,
                    MessageValues::fromHamcrest),
            new Form("(?m)^expected *:[ \\n]", "\\nbut was *:[ \\n]", "\\z", false, MessageValues::fromTruth),
            // JUnit has this one, and TestNG the next.
            new Form("expected: ?<", "> but was: ?<", ">\\z", false, UnaryOperator.identity()),
            new Form("expected \\[", "] but found \\[", "]\\z", false, UnaryOperator.identity()));

    private MessageValues() {}

    public static Optional<Values> in(String message) {
        return FORMS.stream()
                .map(form -> form.read(message))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** Takes the values that came with a message. AssertJ gives them as it prints them, in quotes. */
    static Values given(String message, String expected, String actual, boolean isSet) {
        boolean printed = message.contains("\nexpected: ")
                && message.contains("\n but was: ")
                && isIn(expected, '"', '"')
                && isIn(actual, '"', '"');
        return new Values(
                printed ? inner(expected) : expected,
                printed ? inner(actual) : actual,
                isSet || ANY_ORDER.matcher(message).find());
    }

    private static String fromAssertJ(String printed) {
        String value = printed;
        if (value.startsWith("\n") || value.startsWith("\r\n")) {
            value = value.substring(value.indexOf('\n') + 1)
                    .replace("\n  ", "\n")
                    .replaceFirst("^ +", "");
        }
        value = isIn(value, '<', '>') ? inner(value) : value;
        return isIn(value, '"', '"') ? inner(value) : value;
    }

    private static String fromHamcrest(String printed) {
        if (!isIn(printed, '"', '"')) {
            return isIn(printed, '<', '>') ? inner(printed) : printed;
        }
        StringBuilder value = new StringBuilder();
        int end = 1;
        for (Matcher escape = JAVA_ESCAPE.matcher(printed).region(1, printed.length() - 1); escape.find(); ) {
            value.append(printed, end, escape.start()).append("\n\r\t\"\\".charAt("nrt\"\\".indexOf(escape.group(1))));
            end = escape.end();
        }
        return value.append(printed, end, printed.length() - 1).toString();
    }

    /** Truth indents all its values if one has several lines. */
    private static String fromTruth(String printed) {
        return printed.startsWith("    ") ? printed.substring(4).replace("\n    ", "\n") : printed;
    }

    private static boolean isIn(String text, char first, char last) {
        return text.length() > 1 && text.charAt(0) == first && text.charAt(text.length() - 1) == last;
    }

    private static String inner(String text) {
        return text.substring(1, text.length() - 1);
    }

    /** A message's words around its two values. Each is searched for by itself, so that the time stays linear. */
    private static final class Form {
        private final Pattern before;
        private final Pattern between;
        private final Pattern after;
        private final boolean actualFirst;
        private final UnaryOperator<String> decoder;

        Form(String before, String between, String after, boolean actualFirst, UnaryOperator<String> decoder) {
            this.before = Pattern.compile(before);
            this.between = Pattern.compile(between);
            this.after = Pattern.compile(after);
            this.actualFirst = actualFirst;
            this.decoder = decoder;
        }

        /** Returns null for another form, and for a message with several comparisons. */
        @Nullable
        Values read(String message) {
            Matcher start = before.matcher(message);
            Matcher middle = between.matcher(message);
            Matcher end = after.matcher(message);
            if (!start.find() || !middle.find(start.end()) || !end.find(middle.end())) {
                return null;
            }
            String first = decoder.apply(message.substring(start.end(), middle.start()));
            String second = decoder.apply(message.substring(middle.end(), end.start()));
            boolean unordered = ANY_ORDER.matcher(message).find();
            return middle.find()
                    ? null
                    : new Values(actualFirst ? second : first, actualFirst ? first : second, unordered);
        }
    }
}
