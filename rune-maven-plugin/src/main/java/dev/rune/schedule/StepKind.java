package dev.rune.schedule;

/** What a step of a module's build waits for. "Stock's order" is after all that stock Maven would have run before. */
public enum StepKind {
    /** Runs as soon as the modules before it are compiled, ahead of their tests and its own module's. */
    EARLY,
    /** Runs in stock's order, but holds back neither early steps nor later modules. */
    LATE,
    /** Late, and left out once the build has halted. */
    PUBLISH,
    /** Runs in stock's order, and holds back all that follows it. */
    BARRIER,
    /** A barrier that runs with nothing else running. */
    EXCLUSIVE;

    boolean canBePutOff() {
        return this == LATE || this == PUBLISH;
    }
}
