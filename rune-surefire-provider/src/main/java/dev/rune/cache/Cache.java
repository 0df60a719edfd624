package dev.rune.cache;

import org.jspecify.annotations.Nullable;

/** The stores that one build uses. */
public final class Cache {
    final Store local;
    final @Nullable SharedStore shared;
    private final Contents contents;

    public Cache(Store local, @Nullable SharedStore shared) {
        this.local = local;
        this.shared = shared;
        contents = new Contents(local, System::currentTimeMillis);
    }

    public Contents contents() {
        return contents;
    }
}
