package dev.rune.model;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Why a test failed or was skipped, as plain text. An absent part is empty. */
public final class Problem {
    public static final Problem NONE = of("");

    /** The class of what was thrown. */
    public final String type;

    public final String message;
    private final Supplier<String> trace;
    /** The line in the user's code, as {@code File.java:12}. */
    public final String location;

    public Problem(String type, String message, String trace, String location) {
        this(type, message, () -> trace, location);
    }

    private Problem(String type, String message, Supplier<String> trace, String location) {
        this.type = type;
        this.message = message;
        this.trace = trace;
        this.location = location;
    }

    public static Problem of(@Nullable String message) {
        return new Problem("", message == null ? "" : message, "", "");
    }

    /** The {@link #type} without its package. */
    public String simpleType() {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    public String trace() {
        return trace.get();
    }

    public Problem withMessage(String otherMessage) {
        return new Problem(type, otherMessage, trace, location);
    }

    /** The same problem, with a trace that is kept somewhere other than in memory. */
    public Problem withStoredTrace(Supplier<String> stored) {
        return new Problem(type, message, stored, location);
    }

    /** Returns the message, or the exception's type if there is no message. */
    public String summary() {
        if (!message.isEmpty()) {
            return message;
        }
        return type.isEmpty() ? "failed without an exception" : type;
    }
}
