package dev.rune.option;

import java.io.File;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Turns the globs in options into regular expressions. */
public final class Globs {
    private Globs() {}

    /** Translates a glob for absolute paths. A folder matches its content, and a leading {@code **} matches anywhere. */
    public static String ofFiles(Path base, String glob) {
        String fixed = glob.replaceFirst("[^/]*[*?].*", "");
        String rest = glob.substring(fixed.length());
        String start = glob.startsWith("**")
                ? ""
                : Pattern.quote(slashed(base.resolve(fixed).normalize()) + (rest.isEmpty() ? "" : "/"));
        return start + of(rest, "[^/]") + "(!?/.*)?";
    }

    /** Returns the path with forward slashes, which globs use on every system. */
    public static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** Translates a glob, given the regular expression for one character that {@code *} or {@code ?} may match. */
    public static String of(String glob, String character) {
        return Pattern.quote(glob)
                .replace("?", "\\E" + character + "\\Q")
                .replace("**/", "\\E(.{0,}/){0,1}\\Q")
                .replace("**", "\\E.{0,}\\Q")
                .replace("*", "\\E" + character + "{0,}\\Q");
    }
}
