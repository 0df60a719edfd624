package dev.rune.model.output;

/** The two streams that a test can print to. */
public enum StandardStream {
    OUT,
    ERR
}
