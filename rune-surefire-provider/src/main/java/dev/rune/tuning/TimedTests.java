package dev.rune.tuning;

import static java.util.Collections.emptySet;

import dev.rune.model.TestCase;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tunes a test JVM, except while a class with a time limit or a stopwatch runs. Calls may come from many threads. */
public final class TimedTests {
    private final @Nullable JitTuning tuning;
    private final Set<String> timedClasses;
    private final Set<String> running = new HashSet<>();

    /** Takes the top-level classes that watch the time, or null for a JVM that is not to be tuned. */
    public TimedTests(@Nullable Set<String> timedClasses) {
        tuning = timedClasses == null ? null : JitTuning.start().orElse(null);
        this.timedClasses = timedClasses == null ? emptySet() : timedClasses;
    }

    /** Takes a test, or a step such as a class or a set-up method. */
    public synchronized void started(TestCase test) {
        if (tuning != null && isTimed(test.className()) && running.add(test.id())) {
            tuning.turn(false);
        }
    }

    private boolean isTimed(String className) {
        return !className.isEmpty() && timedClasses.contains(TestCase.topLevel(className));
    }

    public synchronized void finished(TestCase test) {
        if (tuning != null && !running.isEmpty() && running.remove(test.id()) && running.isEmpty()) {
            tuning.turn(true);
        }
    }
}
