package dev.rune.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A selector is a path of parts with slashes between them. On the JUnit Platform it is the unique id. Elsewhere it is the
 * owner, the class, the test's name and perhaps an instance and a row's number, each URL-encoded.
 */
public final class Selectors {
    private static final Pattern NUMBERED_PART = Pattern.compile("/\\[[^:\\]]+:#?\\d+]");
    private static final Pattern VINTAGE_ROW = Pattern.compile("(.*?/\\[runner:[^/]*)/.*%5B.*");

    /** Outside the JUnit Platform, a method's selector has this many parts: the owner, the class and the method. */
    public static final int METHOD_PARTS = 3;

    private Selectors() {}

    public static String of(String... parts) {
        StringJoiner selector = new StringJoiner("/");
        try {
            for (String part : parts) {
                selector.add(URLEncoder.encode(part, UTF_8.name()));
            }
        } catch (UnsupportedEncodingException e) {
            throw new AssertionError("Every JVM has UTF-8", e);
        }
        return selector.toString();
    }

    public static List<String> parts(String selector) {
        List<String> parts = new ArrayList<>();
        try {
            for (String part : selector.split("/", -1)) {
                parts.add(URLDecoder.decode(part, UTF_8.name()));
            }
        } catch (UnsupportedEncodingException e) {
            throw new AssertionError("Every JVM has UTF-8", e);
        }
        return parts;
    }

    /** Returns the selector without its last part, which is empty for a selector of one part. */
    public static String parent(String selector) {
        return selector.substring(0, Math.max(0, selector.lastIndexOf('/')));
    }

    /** Cuts a selector before its first row. JUnit 4's rows are runs of a whole class, so there the cut is at the class. */
    static String aboveRows(String selector) {
        if (selector.startsWith("[")) {
            Matcher numbered = NUMBERED_PART.matcher(selector);
            return numbered.find()
                    ? selector.substring(0, numbered.start())
                    : VINTAGE_ROW.matcher(selector).replaceFirst("$1");
        }
        List<String> parts = Arrays.asList(selector.split("/", -1));
        boolean rowInName = parts.size() == METHOD_PARTS && parts.get(2).contains("%5B");
        return rowInName ? parent(selector) : String.join("/", parts.subList(0, Math.min(METHOD_PARTS, parts.size())));
    }

    public static boolean isBelow(String selector, String ancestor) {
        return selector.length() > ancestor.length()
                && (ancestor.isEmpty() || (selector.charAt(ancestor.length()) == '/' && selector.startsWith(ancestor)));
    }

    /** True if the set has the selector, or one of its ancestors. */
    public static boolean isWithin(String selector, Set<String> roots) {
        for (String next = selector; !next.isEmpty() && !roots.isEmpty(); next = parent(next)) {
            if (roots.contains(next)) {
                return true;
            }
        }
        return false;
    }

    public static Set<String> ancestors(Collection<String> selectors) {
        Set<String> ancestors = new HashSet<>();
        for (String selector : selectors) {
            String next = parent(selector);
            while (!next.isEmpty() && ancestors.add(next)) {
                next = parent(next);
            }
        }
        return ancestors;
    }
}
