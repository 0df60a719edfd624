package dev.rune.report.console;

/** A terminal's size and abilities, and the way to write to it past Maven's log. */
public interface Screen {
    /** Measures the terminal again, as the window may have been resized. */
    void measure();

    int rows();

    int columns();

    boolean hasColour();

    boolean hasUnicode();

    /** Writes the text in one piece, so that no other output comes between. */
    void write(String text);

    /** Has the codes written if this JVM is killed, until the returned action is run. */
    default Runnable writeIfKilled(String codes) {
        return () -> {};
    }
}
