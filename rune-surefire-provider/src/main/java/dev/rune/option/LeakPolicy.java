package dev.rune.option;

/** What a thread or process that a class leaves behind leads to. */
public enum LeakPolicy {
    WARN,
    FAIL,
    OFF
}
