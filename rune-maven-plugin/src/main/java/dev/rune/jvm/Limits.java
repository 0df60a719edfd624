package dev.rune.jvm;

/** The deadlines of one test JVM, in milliseconds. A limit of 0 is none. */
public final class Limits {
    public static final Limits NONE = new Limits(0, 0, 0, 0);

    final long test;
    final long slow;
    final long life;
    final long exit;

    /** {@code life} limits the JVM's whole life, and {@code exit} limits its shutdown hooks. */
    public Limits(long test, long slow, long life, long exit) {
        this.test = test;
        this.slow = slow;
        this.life = life;
        this.exit = exit;
    }
}
