package dev.rune.schedule;

/** The JVMs that one execution of tests needs. */
public final class Demand {
    static final Demand ONE_JVM = new Demand(1, false, 0);

    final int forks;
    public final int atStart;
    public final boolean isElastic;
    final long bytesEach;

    /**
     * Takes as many forks as {@code forkCount} asks for and the budget allows. Elastic tests begin in one JVM, and ask
     * for each further one.
     */
    public Demand(int forks, boolean elastic, long bytesEach) {
        this.forks = forks;
        this.bytesEach = bytesEach;
        isElastic = elastic;
        atStart = elastic ? 1 : forks;
    }
}
