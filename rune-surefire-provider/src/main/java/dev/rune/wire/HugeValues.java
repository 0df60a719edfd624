package dev.rune.wire;

import dev.rune.model.Problem;
import dev.rune.model.values.Values;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Keeps compared values of any size out of Maven's heap. They go to files, and only an excerpt crosses the channel. */
final class HugeValues {
    /** A JVM saves no more pairs than this, since one fault can fail thousands of comparisons. */
    private static final int MAX_SAVED = 20;

    private final @Nullable File folder;
    private final AtomicInteger saved = new AtomicInteger();

    HugeValues(@Nullable File folder) {
        this.folder = folder;
    }

    Problem bounded(Problem problem) {
        return problem.values()
                .filter(Values::isHuge)
                .map(values -> problem.withValues(Optional.of(values.excerpt(save(values)))))
                .orElse(problem);
    }

    private String save(Values values) {
        try {
            return folder != null && saved.incrementAndGet() <= MAX_SAVED ? values.saveIn(folder) : "";
        } catch (IOException | SecurityException unsaved) {
            return "";
        }
    }
}
