package dev.rune.schedule;

/** What a step of a module's build waits for. "Stock's order" is after all that stock Maven would have run before. */
public enum StepKind {
    /** The step runs as soon as the modules before it are compiled, ahead of their tests and its own module's. */
    EARLY,
    /** The step runs in stock's order, but holds back neither early steps nor later modules. */
    LATE,
    /** The step is late, and is left out once the build has halted. */
    PUBLISH,
    /** The step runs in stock's order, and holds back all that follows it. */
    BARRIER,
    /** The step is a barrier, and nothing else runs beside it. */
    EXCLUSIVE;

    boolean canBePutOff() {
        return this == LATE || this == PUBLISH;
    }
}
