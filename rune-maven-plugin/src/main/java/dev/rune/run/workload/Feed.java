package dev.rune.run.workload;

import dev.rune.model.Batch;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a workload the tests that it runs for the first time. */
public interface Feed {
    /** Returns the next batch, or null when there are no more. */
    @Nullable
    Batch next();

    boolean hasMore();

    default void jvmStarted() {}

    default void surveyed(Survey survey) {}

    /** Takes a part of the answer to {@link Batch#LISTING}. */
    default void listed(List<TestCase> tests) {}

    static Feed of(Batch only) {
        Deque<Batch> left = new ArrayDeque<>(List.of(only));
        return new Feed() {
            @Override
            public @Nullable Batch next() {
                return left.poll();
            }

            @Override
            public boolean hasMore() {
                return !left.isEmpty();
            }
        };
    }
}
