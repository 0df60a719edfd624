package dev.rune.inputs.incremental;

/** A warning or a note of the compiler's. */
public final class Remark {
    public final boolean isWarning;

    /** The absolute path of the source that it is about, or empty. */
    public final String file;

    /** The text is as Maven prints it, with the file and the line. */
    public final String text;

    public Remark(boolean isWarning, String file, String text) {
        this.isWarning = isWarning;
        this.file = file;
        this.text = text;
    }
}
