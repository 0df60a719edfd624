package dev.rune.model;

import java.util.regex.Pattern;

/** How to find a test again, in this JVM or another. */
public final class Address {
    /** What is at the address. */
    public enum Kind {
        TEST,
        /** A test whose framework skips it when one before it fails. */
        CHAINED_TEST,
        /** A class, a factory or a parameterized method, which fails for its set-up or tear-down. */
        CONTAINER
    }

    /** For what can't be run again by itself, such as an engine. */
    public static final Address NONE = new Address("", "", 0, Kind.CONTAINER);

    /** What differs between two runs of one row: its position, and the identity hashes of its arguments. */
    private static final Pattern UNSTABLE =
            Pattern.compile("^\\[\\d+] (?=.)|(@|/0x)\\p{XDigit}+\\b|(?<=\\$\\$Lambda)\\$\\d+");

    private final String owner;
    private final String selector;
    private final long fingerprint;
    private final Kind kind;
    private final boolean positional;

    public Address(String owner, String selector, long fingerprint, Kind kind) {
        this(owner, selector, fingerprint, kind, false);
    }

    public Address(String owner, String selector, long fingerprint, Kind kind, boolean positional) {
        this.positional = positional;
        this.owner = owner;
        this.selector = selector;
        this.fingerprint = fingerprint;
        this.kind = kind;
    }

    public static Address ofClass(String className) {
        return new Address(className, "", 0, Kind.CONTAINER);
    }

    /** A 64-bit FNV hash. A collision only makes two tests share their retries. */
    public static long fingerprintOf(Iterable<String> names) {
        long hash = 0xcbf29ce484222325L;
        for (String name : names) {
            String stable = name.startsWith("[") || name.indexOf('@') >= 0
                    ? UNSTABLE.matcher(name).replaceAll("")
                    : name;
            for (int i = 0; i <= stable.length(); i++) {
                hash = (hash ^ (i < stable.length() ? stable.charAt(i) : -1)) * 0x100000001b3L;
            }
        }
        return hash;
    }

    /** The class that Surefire runs to reach the test, which may be a suite. Empty if there is none. */
    public String owner() {
        return owner;
    }

    /** A path of {@link Selectors}. If empty, the address is the whole owner. */
    public String selector() {
        return selector;
    }

    /** Stands for the test's names. A selector holds a row's position, which may be another row's in the next run. */
    public long fingerprint() {
        return fingerprint;
    }

    /** True if the test's names may be made from its position, so that they would stay behind if it moved. */
    public boolean isPositional() {
        return positional;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isContainer() {
        return kind == Kind.CONTAINER;
    }

    /** True for a test of any engine of the JUnit Platform. */
    public boolean isOnPlatform() {
        return selector.startsWith("[");
    }

    /** True for a row, a dynamic test or an instance from a factory, whose selector may lead to another in the next run. */
    public boolean isRow() {
        return !Selectors.aboveRows(selector).equals(selector);
    }

    /** The method or class that has all the places to which a row can move. Any other test is its own. */
    public Address allRows() {
        return new Address(owner, Selectors.aboveRows(selector), fingerprint, kind);
    }

    /** The method or class that the test is in. */
    public Address family() {
        String parent = Selectors.parent(selector);
        return isRow() || Selectors.parent(parent).isEmpty()
                ? allRows()
                : new Address(owner, parent, fingerprint, kind);
    }
}
