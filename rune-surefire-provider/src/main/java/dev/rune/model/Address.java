package dev.rune.model;

import java.util.regex.Pattern;

/** How to find a test again, in this JVM or another. */
public final class Address {
    /** What is at the address. */
    public enum Kind {
        TEST,
        /** A test whose framework skips it when one before it fails. */
        CHAINED_TEST,
        /** A class, a factory or a parameterized method, which has a result only if its set-up or tear-down fails. */
        CONTAINER
    }

    /** This is the address of anything that can't be run again by itself, such as an engine. */
    public static final Address NONE = new Address("", "", 0, Kind.CONTAINER);

    /** Matches the parts of a row's name that vary between runs: its position, and its arguments' identity hashes. */
    private static final Pattern UNSTABLE =
            Pattern.compile("^\\[\\d+] (?=.)|(@|/0x)\\p{XDigit}+\\b|(?<=\\$\\$Lambda)\\$\\d+");

    /** The class that Surefire runs to reach the test, which may be a suite. Empty if there is none. */
    public final String owner;
    /** The selector is a path as {@link Selectors} describes. An empty one stands for the whole owner. */
    public final String selector;
    /** A hash of the test's names. It identifies a row better than the selector, whose position may be another row's next time. */
    public final long fingerprint;

    public final Kind kind;
    /** True if the test's names may be made from its position, so that they can't identify a row that has moved. */
    public final boolean isPositional;

    public Address(String owner, String selector, long fingerprint, Kind kind) {
        this(owner, selector, fingerprint, kind, false);
    }

    public Address(String owner, String selector, long fingerprint, Kind kind, boolean isPositional) {
        this.isPositional = isPositional;
        this.owner = owner;
        this.selector = selector;
        this.fingerprint = fingerprint;
        this.kind = kind;
    }

    public static Address ofClass(String className) {
        return new Address(className, "", 0, Kind.CONTAINER);
    }

    /** Hashes the names with 64-bit FNV. A collision only makes two tests share their retries. */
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

    public boolean isContainer() {
        return kind == Kind.CONTAINER;
    }

    /** True for a test of any engine of the JUnit Platform. */
    public boolean isOnPlatform() {
        return selector.startsWith("[");
    }

    /** True for a row, a dynamic test or a factory's instance, whose selector may lead to another test in the next run. */
    public boolean isRow() {
        return !Selectors.aboveRows(selector).equals(selector);
    }

    /** Returns the method or class that has every position to which this row can move. Other tests keep their address. */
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
