package dev.rune.reactor.overlap;

/** How far a module may leave stock Maven's order. */
enum Overlap {
    FULL,
    /** The module waits for its turn, since it has lately had to be built twice. Later modules may still overtake it. */
    WAITS,
    /** The module waits for its turn, and later modules wait for its end. */
    NONE
}
