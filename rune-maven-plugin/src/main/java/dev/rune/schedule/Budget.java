package dev.rune.schedule;

import java.util.Optional;

/** How much of a build may run at once. */
public final class Budget {
    private static final int MAX_DEFAULT_JOBS = 32;

    final int cpus;
    /** The slots that steps and test JVMs share, unless a module's forks raise them. */
    public final int jobs;

    private final boolean fixed;
    /** The number of steps that may run at once. */
    public final int width;

    final int testJobs;
    final boolean byClasses;
    final long memory;

    private Budget(int cpus, int jobs, boolean fixed, int width, int testJobs, boolean byClasses, long memory) {
        this.cpus = cpus;
        this.jobs = jobs;
        this.fixed = fixed;
        this.width = width;
        this.testJobs = testJobs;
        this.byClasses = byClasses;
        this.memory = memory;
    }

    /**
     * Fills in what the user left unset.
     *
     * @param threads what {@code -T} says
     * @param byClasses true under {@code rune.schedule=classes}
     */
    public static Budget of(
            int cpus, int threads, Optional<Integer> jobs, Optional<Integer> testJobs, boolean byClasses) {
        int all = jobs.orElse(Math.max(Math.min(cpus, MAX_DEFAULT_JOBS), Math.max(threads, testJobs.orElse(1))));
        return new Budget(
                cpus,
                all,
                jobs.isPresent(),
                byClasses ? Math.max(threads, all) : threads,
                testJobs.orElse(Integer.MAX_VALUE),
                byClasses,
                Long.MAX_VALUE);
    }

    /** Returns this budget with a limit on the bytes that test JVMs take together. One JVM may always run. */
    public Budget withMemory(long bytes) {
        return new Budget(cpus, jobs, fixed, width, testJobs, byClasses, bytes);
    }

    /** True if modules may be built in any order that their dependencies allow. */
    public boolean reorders() {
        return byClasses || width > 1;
    }

    /** True if a module's tests need not wait for those of the modules before it. */
    public boolean testsOvertake() {
        return byClasses || (testJobs > 1 && testJobs != Integer.MAX_VALUE);
    }

    /** How many of the JVMs that {@code forkCount} asks for are allowed. */
    public int allowedForks(int asked) {
        return Math.min(asked, Math.min(testJobs, fixed ? jobs : Integer.MAX_VALUE));
    }
}
