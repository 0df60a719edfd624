package dev.rune.report.console;

/** Where Rune's lines go. */
public interface Terminal {
    /** Under -q, INFO and WARN are hidden. SUCCESS says that all went well. OUT and ERR pass text through unchanged. */
    enum Kind {
        INFO,
        WARN,
        ERROR,
        SUCCESS,
        OUT,
        ERR
    }

    void write(Kind kind, String text);

    default void info(String line) {
        write(Kind.INFO, line);
    }

    default void warn(String line) {
        write(Kind.WARN, line);
    }

    default void error(String line) {
        write(Kind.ERROR, line);
    }
}
