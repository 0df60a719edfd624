package dev.rune.cache.key;

import java.util.regex.Pattern;

/** Recognises secrets by their names, and tells which are short enough to be guessed from a hash. */
public final class Secrets {
    static final int MAX_SHORT_LENGTH = 15;

    private static final String WORDS = "secret|token|passw|passphrase|credential|auth(?!or(?!i))|private|key";
    private static final Pattern NAME = Pattern.compile("(?i)" + WORDS + "|[._](pwd|pass|psw|pin)$");

    /** Matches a short secret inside a text, as in {@code -Ddb.password=abc} and {@code postgres://shop:abc@db}. */
    private static final Pattern SHORT_WITHIN = Pattern.compile(String.format(
            "(?i)(%1$s|[._;&]pwd|[._]pass)[\\w.-]*=(?!true\\b|false\\b)[^\\s;&]{1,%2$d}(?![^\\s;&])"
                    + "|://[^/:@\\s]*:[^/@\\s]{1,%2$d}@",
            WORDS, MAX_SHORT_LENGTH));

    private Secrets() {}

    static boolean isNameOfOne(String name) {
        return NAME.matcher(name).find();
    }

    public static boolean isSecret(String name, String value) {
        return isNameOfOne(name) && !value.matches("(?i)true|false|");
    }

    static boolean isShort(String name, String value) {
        return (value.length() <= MAX_SHORT_LENGTH && isSecret(name, value)) || holdsShortOne(value);
    }

    static boolean holdsShortOne(String text) {
        return (text.indexOf('=') >= 0 || text.indexOf('@') >= 0)
                && SHORT_WITHIN.matcher(text).find();
    }
}
