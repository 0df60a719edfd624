package dev.rune.schedule;

/** How long a module takes, in milliseconds, by history, by guess or as measured. */
public final class Estimate {
    public static final Estimate NONE = new Estimate(0, 0, 0);

    public final long build;
    /** The time that the tests take in one JVM. */
    public final long tests;

    public final long indivisible;

    /** {@code indivisible} is the longest stretch of tests that must run in one JVM. */
    public Estimate(long build, long tests, long indivisible) {
        this.build = build;
        this.tests = tests;
        this.indivisible = Math.min(indivisible, tests);
    }

    /** Returns the least time in which this many JVMs could run the tests. */
    public long testsOn(int jvms) {
        return Math.max(indivisible, tests / jvms);
    }

    /** Returns the estimate for tests that must all stay in one JVM. */
    public Estimate undivided() {
        return new Estimate(build, tests, tests);
    }

    /** Adds the estimate of work that follows this, such as another execution. */
    public Estimate plus(Estimate other) {
        return new Estimate(build + other.build, tests + other.tests, indivisible + other.indivisible);
    }
}
