package dev.rune.report.failure;

import static java.util.Objects.requireNonNullElse;

import dev.rune.model.Problem;
import dev.rune.model.values.ThrownValues;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One exception of a printed stack trace. Traces are read as text, because those of a hang, a shard and a module that
 * runs as stock exist in no other form.
 */
public final class Thrown {
    private static final Pattern NESTED = Pattern.compile("(\\t*)(Caused by|Suppressed): (.*)", Pattern.DOTALL);
    private static final Pattern SHARED_FRAMES = Pattern.compile("\\s+\\.\\.\\. (\\d{1,9}) more");
    private static final Pattern TYPE_AND_MESSAGE = Pattern.compile("([\\p{L}\\d_$.]+)(?:: ?(.*))?", Pattern.DOTALL);

    /** A class that could not be initialised fails each later use with this copy of the first exception. */
    private static final Pattern COPY_FROM_INITIALISER =
            Pattern.compile("Exception ([^\\s:]+)(?:: (.*))? \\[in thread \"[^\"]*\"]", Pattern.DOTALL);

    public final List<Frame> frames = new ArrayList<>();
    private final List<Thrown> suppressed = new ArrayList<>();
    private final @Nullable Thrown enclosing;
    private final int depth;
    private final StringBuilder message;
    private final String type;
    private @Nullable Thrown cause;

    private Thrown(String type, String message, @Nullable Thrown enclosing, int depth) {
        Matcher copy = COPY_FROM_INITIALISER.matcher(message);
        boolean isCopy = type.equals(ExceptionInInitializerError.class.getName()) && copy.matches();
        this.type = isCopy ? copy.group(1) : type;
        this.message = new StringBuilder(isCopy ? requireNonNullElse(copy.group(2), "") : message);
        this.enclosing = enclosing;
        this.depth = depth;
    }

    public static Thrown of(Problem problem) {
        String message = problem.message();
        String trace = problem.trace();
        Thrown top = new Thrown(problem.type, message, null, 0);
        // The message is passed over, since it may quote another trace.
        int start =
                trace.startsWith(message, problem.type.length() + 2) ? problem.type.length() + 2 + message.length() : 0;
        Thrown current = top;
        for (Iterator<String> lines = trace.substring(start).lines().iterator(); lines.hasNext(); ) {
            current = current.take(lines.next());
        }
        return top;
    }

    public String type() {
        return type;
    }

    public String simpleType() {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    public String message() {
        return message.toString();
    }

    /** Returns this exception and its causes, with the root last. Among collected failures, it follows the first. */
    List<Thrown> chain() {
        List<Thrown> chain = new ArrayList<>();
        for (Thrown next = this; next != null; next = next.isCollector() ? next.suppressed.get(0) : next.cause) {
            chain.add(next);
        }
        return chain;
    }

    /** Returns the exceptions that were suppressed or collected here, and that {@link #chain} does not follow. */
    List<Thrown> others() {
        return suppressed.subList(isCollector() ? 1 : 0, suppressed.size());
    }

    public boolean isCollector() {
        return ThrownValues.isCollector(type) && !suppressed.isEmpty();
    }

    /** Takes the trace's next line, and returns the exception that the line after it continues. */
    private Thrown take(String line) {
        Optional<Frame> frame = Frame.parse(line);
        if (frame.isPresent()) {
            frames.add(frame.get());
            return this;
        }
        Matcher nested = NESTED.matcher(line);
        Matcher shared = SHARED_FRAMES.matcher(line);
        if (nested.matches()) {
            return begin(nested.group(1).length(), nested.group(2).equals("Suppressed"), nested.group(3));
        } else if (shared.matches() && enclosing != null) {
            List<Frame> outer = enclosing.frames;
            frames.addAll(outer.subList(Math.max(0, outer.size() - Integer.parseInt(shared.group(1))), outer.size()));
        } else if (frames.isEmpty() && enclosing != null) {
            message.append('\n').append(line);
        }
        return this;
    }

    private Thrown begin(int indent, boolean isSuppressed, String heading) {
        Thrown owner = this;
        while (owner.enclosing != null && owner.depth > (isSuppressed ? indent - 1 : indent)) {
            owner = owner.enclosing;
        }
        if (heading.startsWith("[CIRCULAR REFERENCE")) {
            return this;
        }
        Matcher parts = TYPE_AND_MESSAGE.matcher(heading);
        Thrown next = parts.matches()
                ? new Thrown(parts.group(1), requireNonNullElse(parts.group(2), ""), owner, indent)
                : new Thrown("", heading, owner, indent);
        if (isSuppressed) {
            owner.suppressed.add(next);
        } else {
            owner.cause = next;
        }
        return next;
    }
}
