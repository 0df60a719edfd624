package dev.rune.model;

/** The two streams that a test can print to. */
public enum StandardStream {
    OUT,
    ERR
}
