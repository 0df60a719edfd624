package dev.rune.cache;

import dev.rune.cache.key.Contents;
import dev.rune.cache.store.Store;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The stores that one build uses. */
public final class Cache {
    final Store local;
    final @Nullable SharedStore shared;
    public final Contents contents;

    public Cache(Store local, @Nullable SharedStore shared) {
        this(local, shared, System::currentTimeMillis);
    }

    Cache(Store local, @Nullable SharedStore shared, LongSupplier clock) {
        this(local, shared, new Contents(local, clock));
    }

    public Cache(Store local, @Nullable SharedStore shared, Contents contents) {
        this.local = local;
        this.shared = shared;
        this.contents = contents;
    }

    public Cache withoutServer() {
        return new Cache(local, null, contents);
    }
}
