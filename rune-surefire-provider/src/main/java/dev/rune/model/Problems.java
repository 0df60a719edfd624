package dev.rune.model;

import static java.util.stream.Collectors.joining;

import dev.rune.model.values.ThrownValues;
import dev.rune.model.values.Values;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes what a test threw, even if the exception's own methods throw or return null. */
public final class Problems {
    private static final Pattern FRAMEWORK = Pattern.compile(
            "(java|javax|jdk|sun|junit|kotlin|groovy|dev\\.rune"
                    + "|org\\.(junit|opentest4j|testng|assertj|hamcrest|mockito|spockframework|codehaus\\.groovy|apache\\.maven\\.surefire))\\..*");

    private Problems() {}

    public static Problem describe(@Nullable Throwable thrown, String testClass) {
        if (thrown == null) {
            return Problem.NONE;
        }
        String type = thrown.getClass().getName();
        String message = safely(
                thrown::getMessage, e -> "(getMessage() threw " + e.getClass().getName() + ")");
        String printed = safely(
                () -> printedTrace(thrown), e -> type + ": " + message + safely(() -> frames(thrown), again -> ""));
        String trace = safely(() -> withQuotesMarked(printed, thrown), e -> printed);
        return new Problem(type, message, trace, safely(() -> location(thrown, testClass), e -> ""))
                .withTrimmedTrace(trace.equals(printed) ? "" : printed)
                .withValues(values(thrown));
    }

    /** Marks the lines of a cause's message that quotes another trace, which would pass for a part of this one. */
    private static String withQuotesMarked(String printed, Throwable thrown) {
        String marked = printed;
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = thrown.getCause(); cause != null && seen.add(cause); cause = cause.getCause()) {
            String message = String.valueOf(cause.getMessage());
            if (message.contains("\n\tat ") || message.contains("\nCaused by: ")) {
                marked = marked.replace(message, message.replace("\n", "\n> "));
            }
        }
        return marked;
    }

    /** Also keeps the trace that Surefire has trimmed for its files. */
    public static Problem describe(Throwable thrown, String testClass, Supplier<@Nullable String> trimmedTrace) {
        return describe(thrown, testClass).withTrimmedTrace(safely(trimmedTrace, e -> ""));
    }

    private static Optional<Values> values(Throwable thrown) {
        try {
            return ThrownValues.of(thrown);
        } catch (Throwable broken) {
            return Optional.empty();
        }
    }

    private static String printedTrace(Throwable thrown) {
        StringWriter text = new StringWriter();
        thrown.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    private static String frames(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .map(frame -> "\n\tat " + frame)
                .collect(joining());
    }

    /** The innermost frame in the test's own class, or else the innermost outside test frameworks. */
    private static String location(Throwable thrown, String testClass) {
        String topLevel = TestCase.topLevel(testClass);
        List<StackTraceElement> frames = new ArrayList<>();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
            frames.addAll(Arrays.asList(cause.getStackTrace()));
        }
        frames.removeIf(frame -> frame.getFileName() == null || frame.getLineNumber() < 0);
        return Stream.concat(
                        frames.stream()
                                .filter(frame ->
                                        TestCase.topLevel(frame.getClassName()).equals(topLevel)),
                        frames.stream()
                                .filter(frame ->
                                        !FRAMEWORK.matcher(frame.getClassName()).matches()))
                .findFirst()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
    }

    private static String safely(Supplier<@Nullable String> text, Function<Throwable, String> otherwise) {
        try {
            String value = text.get();
            return value == null ? "" : value;
        } catch (Throwable broken) {
            return otherwise.apply(broken);
        }
    }
}
