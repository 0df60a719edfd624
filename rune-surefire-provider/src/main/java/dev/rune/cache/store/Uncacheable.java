package dev.rune.cache.store;

import java.io.IOException;

/** Says why some work can't be cached. The message completes "is not cached: ". */
public final class Uncacheable extends IOException {
    private static final long serialVersionUID = 1;

    public Uncacheable(String reason) {
        super(reason);
    }

    /** Describes a failure for the user. Any exception in the cache only means that the work is not cached. */
    public static String reason(Exception failure) {
        return failure instanceof Uncacheable ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
