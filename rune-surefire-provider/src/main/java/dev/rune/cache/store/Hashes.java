package dev.rune.cache.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.SortedMap;
import java.util.regex.Pattern;

/** SHA-256, as 64 hex digits. */
public final class Hashes {
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{64}");
    private static final int BUFFER_BYTES = 1 << 14;

    private Hashes() {}

    public static boolean isHash(String text) {
        return HASH.matcher(text).matches();
    }

    public static String of(String text) {
        return hex(newDigest().digest(text.getBytes(UTF_8)));
    }

    /** Hashes a map. Each name and value follows its length, so that different maps never give the same text. */
    public static String of(SortedMap<String, String> named) {
        StringBuilder text = new StringBuilder();
        named.forEach((name, value) -> text.append(name.length())
                .append(':')
                .append(name)
                .append(value.length())
                .append(':')
                .append(value));
        return of(text.toString());
    }

    public static String of(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return of(in);
        }
    }

    public static String of(InputStream in) throws IOException {
        MessageDigest digest = newDigest();
        byte[] buffer = new byte[BUFFER_BYTES];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            digest.update(buffer, 0, count);
        }
        return hex(digest.digest());
    }

    private static String hex(byte[] hash) {
        char[] digits = new char[2 * hash.length];
        for (int i = 0; i < digits.length; i++) {
            digits[i] = Character.forDigit((hash[i / 2] >> (i % 2 == 0 ? 4 : 0)) & 0xf, 16);
        }
        return new String(digits);
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
