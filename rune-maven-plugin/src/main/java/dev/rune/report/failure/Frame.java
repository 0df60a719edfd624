package dev.rune.report.failure;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One frame of a stack trace. */
public final class Frame {
    /** The class loader and the module may come before the class, and a lambda's class has a slash in its name. */
    private static final Pattern PRINTED = Pattern.compile(
            "\\s+at (?:[^/($]*/){0,2}([^(\\s]+)\\.([^.]+)\\(([^():]*)(?::(\\d{1,9}))?\\)(?: ~?\\[.*])?");

    private static final int MAX_CHARS = 2000;

    public final String className;
    public final String method;
    public final String fileName;

    /** The line is 0 if it is unknown. */
    public final int line;

    Frame(String className, String method, String fileName, int line) {
        this.className = className;
        this.method = method;
        this.fileName = fileName;
        this.line = line;
    }

    static Optional<Frame> parse(String text) {
        Matcher frame = PRINTED.matcher(text);
        if (text.length() > MAX_CHARS || !frame.matches()) {
            return Optional.empty();
        }
        int line = frame.group(4) == null ? 0 : Integer.parseInt(frame.group(4));
        return Optional.of(new Frame(frame.group(1), frame.group(2), frame.group(3), line));
    }

    public String packageName() {
        return className.substring(0, Math.max(0, className.lastIndexOf('.')));
    }

    /** Returns the source file's path below a source root, as in {@code shop/Cart.java}. */
    public String sourcePath() {
        return packageName().isEmpty() ? fileName : packageName().replace('.', '/') + "/" + fileName;
    }

    /** Returns the method with its class, as in {@code Cart.total}. */
    public String shortName() {
        return className.substring(className.lastIndexOf('.') + 1) + "." + sourceMethod();
    }

    /** Returns the method as the source has it, which for a lambda is the one around it. */
    public String sourceMethod() {
        return method.startsWith("lambda$") ? method.replaceFirst("^lambda\\$(.+)\\$\\w+$", "$1") : method;
    }

    public String location() {
        return line == 0 ? fileName : fileName + ":" + line;
    }

    @Override
    public String toString() {
        return className + "." + method + "(" + location() + ")";
    }
}
