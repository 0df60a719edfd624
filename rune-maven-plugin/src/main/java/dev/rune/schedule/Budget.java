package dev.rune.schedule;

import java.util.Optional;

/** How much of a build may run at once. */
public final class Budget {
    private static final int MAX_DEFAULT_JOBS = 32;

    private final int cpus;
    private final int jobs;
    private final boolean fixed;
    private final int width;
    private final int testJobs;
    private final boolean byClasses;
    private final long memory;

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

    /** The bytes that test JVMs may take together. One JVM always runs. */
    public Budget withMemory(long bytes) {
        return new Budget(cpus, jobs, fixed, width, testJobs, byClasses, bytes);
    }

    /** The slots that steps and test JVMs share, unless a module's forks raise them. */
    public int jobs() {
        return jobs;
    }

    /** So many steps may run at once. */
    public int width() {
        return width;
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

    int cpus() {
        return cpus;
    }

    boolean byClasses() {
        return byClasses;
    }

    int testJobs() {
        return testJobs;
    }

    long memory() {
        return memory;
    }
}
