package dev.rune.inputs;

import dev.rune.cache.Cache;
import dev.rune.cache.CachedWork;
import dev.rune.cache.Payload;
import java.io.IOException;
import java.util.Optional;

/** Something that the cache can stand in for: tests, a compilation or a linter. If a look-up throws, the work runs. */
public interface Work {
    /** Keys all that is known beforehand. It throws {@code Uncacheable} where the inputs can't be known. */
    CachedWork key(Cache cache) throws IOException;

    /** Puts back what an earlier run has left. */
    void restore(Payload payload) throws IOException;

    /** Called after a miss, before the work runs. */
    default void prepare(CachedWork keyed) throws IOException {}

    /** Stores a successful run. Returns the reason if the entry is kept out of the shared cache. */
    Optional<String> save(CachedWork keyed) throws IOException;
}
