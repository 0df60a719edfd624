package dev.rune.reactor;

/** How far a module may leave stock Maven's order. */
enum Overlap {
    FULL,
    /** It waits for its turn, since it has lately had to be built twice. Later modules may still overtake it. */
    WAITS,
    /** It waits for its turn, and later modules wait for its end. */
    NONE
}
