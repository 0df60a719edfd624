package dev.rune.option;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kth of n parts of a build's tests, where k counts from 1. */
public final class Shard {
    public static final int MAX_COUNT = 1000;

    private static final Pattern FRACTION = Pattern.compile("(\\d{1,9}) */ *(\\d{1,9})");

    public final int index;
    public final int count;

    private Shard(int index, int count) {
        this.index = index;
        this.count = count;
    }

    /** Parses k/n. Bad text throws IllegalArgumentException, with a message that completes "it is X, but". */
    public static Shard parse(String text) {
        Matcher parts = FRACTION.matcher(text);
        Shard shard = parts.matches()
                ? new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)))
                : new Shard(0, 0);
        if (shard.index < 1 || shard.index > shard.count || shard.count > MAX_COUNT) {
            throw new IllegalArgumentException(
                    "it must be k/n, such as 2/4, with k from 1 to n and n at most " + MAX_COUNT + ".");
        }
        return shard;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
