package dev.rune.option;

/** An option is unknown or has a bad value. The message is for the user. */
public final class OptionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OptionException(String message) {
        super(message);
    }
}
