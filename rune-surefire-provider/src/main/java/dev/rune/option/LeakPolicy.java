package dev.rune.option;

/** What Rune does when a class leaves a thread or a process running. */
public enum LeakPolicy {
    WARN,
    FAIL,
    OFF
}
