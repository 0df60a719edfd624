package dev.rune.console;

import dev.rune.model.StandardStream;

/** Where Rune's lines go. */
public interface Terminal {
    /** Hidden under -q. */
    void info(String line);

    /** Hidden under -q. */
    void warn(String line);

    void error(String line);

    /** The line that says all went well, which shows even under -q. */
    void success(String line);

    /** A test's own output, unchanged. */
    void passThrough(StandardStream stream, String text);
}
