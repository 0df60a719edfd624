package dev.rune.option;

/** The unit of tests that is given a slot of the job budget: a whole module, or a batch of classes. */
public enum Schedule {
    MODULES,
    CLASSES
}
