package dev.rune.cache;

import java.io.IOException;

/** Says why some work can't be cached. The message completes "is not cached: ". */
public final class Uncacheable extends IOException {
    private static final long serialVersionUID = 1;

    public Uncacheable(String reason) {
        super(reason);
    }

    /** Any failure of the cache is a reason not to use it. */
    public static String reason(Exception failure) {
        return failure instanceof Uncacheable ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
