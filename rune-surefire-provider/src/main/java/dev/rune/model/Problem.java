package dev.rune.model;

import dev.rune.model.values.Values;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Why a test failed or was skipped, as plain text. An absent part is empty. */
public final class Problem {
    public static final Problem NONE = of("");

    /** The class of what was thrown. */
    public final String type;

    /** The line in the user's code, as {@code File.java:12}. */
    public final String location;

    private Supplier<String> message;
    private Supplier<String> trace;
    private Supplier<String> trimmedTrace = () -> "";
    private @Nullable Values values;

    public Problem(String type, String message, String trace, String location) {
        this.type = type;
        this.message = () -> message;
        this.trace = () -> trace;
        this.location = location;
    }

    private Problem(Problem other, String location) {
        type = other.type;
        message = other.message;
        trace = other.trace;
        trimmedTrace = other.trimmedTrace;
        values = other.values;
        this.location = location;
    }

    public static Problem of(@Nullable String message) {
        return new Problem("", message == null ? "" : message, "", "");
    }

    /** The {@link #type} without its package. */
    public String simpleType() {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    public String message() {
        return message.get();
    }

    public String trace() {
        return trace.get();
    }

    /** Returns the trace that Surefire would write, as under {@code trimStackTrace}, or empty if that is the same. */
    public String trimmedTrace() {
        return trimmedTrace.get();
    }

    /** Returns the trace for Surefire's files. */
    public String reportedTrace() {
        String trimmed = trimmedTrace();
        return trimmed.isEmpty() ? trace() : trimmed;
    }

    /** Returns what a failed assertion compared, if that is known. */
    public Optional<Values> values() {
        return Optional.ofNullable(values);
    }

    /** Returns the message, or the exception's type if there is no message. */
    public String summary() {
        String text = message();
        if (!text.isEmpty()) {
            return text;
        }
        return type.isEmpty() ? "failed without an exception" : type;
    }

    public Problem at(String otherLocation) {
        return new Problem(this, otherLocation);
    }

    public Problem withMessage(String otherMessage) {
        Problem copy = at(location);
        copy.message = () -> otherMessage;
        return copy;
    }

    public Problem withTrimmedTrace(String trimmed) {
        Problem copy = at(location);
        copy.trimmedTrace = () -> trimmed;
        return copy;
    }

    public Problem withValues(Optional<Values> compared) {
        Problem copy = at(location);
        copy.values = compared.orElse(null);
        return copy;
    }

    /** Returns the same problem, with its texts kept wherever the store puts them. */
    public Problem storedBy(Function<String, Supplier<String>> store) {
        Problem copy = withValues(values().map(compared -> compared.storedBy(store)));
        copy.message = store.apply(message());
        copy.trace = store.apply(trace());
        copy.trimmedTrace = store.apply(trimmedTrace());
        return copy;
    }
}
