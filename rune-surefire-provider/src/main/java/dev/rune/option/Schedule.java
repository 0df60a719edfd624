package dev.rune.option;

/** What is spread over the job budget. */
public enum Schedule {
    MODULES,
    CLASSES
}
