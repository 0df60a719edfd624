package dev.rune.tuning;

import static java.util.Collections.emptySet;

import dev.rune.model.TestCase;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tunes a test JVM, except while a class with a time limit or a stopwatch runs. Calls may come from many threads. */
public final class TimedTests {
    /** A JVM for one class is tuned only after this long, since a shorter life can't win back tuning's 30 ms. */
    private static final long SHORT_LIFE_MILLIS = 500;

    private final Set<String> timedClasses;
    private final Set<String> running = new HashSet<>();
    private @Nullable JitTuning tuning;
    private boolean begun;

    /**
     * @param timedClasses the top-level classes that watch the time, or null for a JVM that is not to be tuned
     * @param oneClass whether this JVM ends after one class, and so may be short-lived
     */
    public TimedTests(@Nullable Set<String> timedClasses, boolean oneClass) {
        this.timedClasses = timedClasses == null ? emptySet() : timedClasses;
        if (timedClasses != null && oneClass) {
            Thread later = new Thread(this::tuneLater, "rune-tuning");
            later.setDaemon(true);
            later.start();
        } else if (timedClasses != null) {
            tune();
        }
    }

    private void tuneLater() {
        try {
            Thread.sleep(SHORT_LIFE_MILLIS);
            tune();
            // A test that counts threads must not see this one end.
            Thread.currentThread().join();
        } catch (InterruptedException byTest) {
            // A test interrupted this thread, so the JVM keeps whatever flags it has.
        }
    }

    private synchronized void tune() {
        if (!begun) {
            begun = true;
            tuning = JitTuning.start().orElse(null);
        }
        if (tuning != null && !running.isEmpty()) {
            tuning.turn(false);
        }
    }

    /** Takes a test, or a step such as a class or a set-up method. */
    public synchronized void started(TestCase test) {
        if (isTimed(test.className) && running.add(test.id)) {
            // A JVM for one class has raised thresholds from its start, so this can't wait.
            tune();
        }
    }

    private boolean isTimed(String className) {
        return !className.isEmpty() && timedClasses.contains(TestCase.topLevel(className));
    }

    public synchronized void finished(TestCase test) {
        if (!running.isEmpty() && running.remove(test.id) && running.isEmpty() && tuning != null) {
            tuning.turn(true);
        }
    }
}
