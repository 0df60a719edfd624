package dev.rune.console;

/** A terminal's size and abilities, and the way to write to it past Maven's log. */
public interface Screen {
    /** Asks anew, as the window may have been resized. */
    void measure();

    int rows();

    int columns();

    boolean hasColour();

    boolean hasUnicode();

    /** In one piece. */
    void write(String text);
}
