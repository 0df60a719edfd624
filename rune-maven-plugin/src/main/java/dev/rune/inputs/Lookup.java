package dev.rune.inputs;

import dev.rune.cache.CachedWork;
import dev.rune.cache.store.Uncacheable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The cache's answer for one piece of work. */
public final class Lookup {
    public final boolean isHit;

    /** Why the work runs, as {@code rune.explain} prints it. */
    public final String reason;

    private final Work work;
    private final @Nullable CachedWork missed;

    private Lookup(boolean isHit, String reason, Work work, @Nullable CachedWork missed) {
        this.isHit = isHit;
        this.reason = reason;
        this.work = work;
        this.missed = missed;
    }

    /** Restores the work if the cache has it. */
    static Lookup of(Work work, BuildCache cache) {
        try {
            CachedWork keyed = work.key(cache.open());
            if (keyed.find(work::restore)) {
                return hit(work);
            }
            work.prepare(keyed);
            return new Lookup(false, "runs: " + keyed.whyMissed(), work, keyed);
        } catch (IOException | RuntimeException e) {
            return new Lookup(false, refusal(e), work, null);
        }
    }

    static Lookup hit(Work work) {
        return new Lookup(true, "", work, null);
    }

    /** Call once the work has succeeded. Returns why it is not stored or not shared, or else empty. */
    public String save() {
        try {
            return missed == null
                    ? ""
                    : work.save(missed).map(why -> "is not shared: " + why).orElse("");
        } catch (IOException | RuntimeException e) {
            return refusal(e);
        }
    }

    private static String refusal(Exception e) {
        return "is not cached: " + Uncacheable.reason(e);
    }
}
