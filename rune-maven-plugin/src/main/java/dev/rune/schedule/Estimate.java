package dev.rune.schedule;

/** How long a module takes, in milliseconds, by history, by guess or as measured. */
public final class Estimate {
    public static final Estimate NONE = new Estimate(0, 0, 0);

    private final long build;
    private final long tests;
    private final long indivisible;

    /** The last is the longest part of the tests that more JVMs would not shorten. */
    public Estimate(long build, long tests, long indivisible) {
        this.build = build;
        this.tests = tests;
        this.indivisible = Math.min(indivisible, tests);
    }

    public long build() {
        return build;
    }

    /** In one JVM. */
    public long tests() {
        return tests;
    }

    public long indivisible() {
        return indivisible;
    }

    /** The least time in which so many JVMs run the tests. */
    public long testsOn(int jvms) {
        return Math.max(indivisible, tests / jvms);
    }

    /** For tests that stay in one JVM. */
    public Estimate undivided() {
        return new Estimate(build, tests, tests);
    }

    /** With another execution of tests, which follows these. */
    public Estimate plus(Estimate other) {
        return new Estimate(build + other.build, tests + other.tests, indivisible + other.indivisible);
    }
}
