package dev.rune.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * A selector is a path of parts with slashes between them. On the JUnit Platform it is the unique id. Elsewhere it is the
 * owner, the class, the test's name and perhaps a row's number, each URL-encoded.
 */
public final class Selectors {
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

    /** Empty for a selector of one part. */
    public static String parent(String selector) {
        return selector.substring(0, Math.max(0, selector.lastIndexOf('/')));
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
