package dev.rune.tuning;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Chooses for each module whether its test JVMs are tuned, and remembers how that went. */
public final class TestJvmTuning {
    private final TuningStore store;
    private final Map<String, Timings> history = new HashMap<>();
    private final Map<String, Measurement> measured = new HashMap<>();

    public TestJvmTuning(Path home) {
        store = new TuningStore(home);
    }

    /** The answer holds for the whole build. */
    public synchronized boolean suits(String module) {
        return history(module).favoursTuning();
    }

    /** Adds a JVM that ran with what {@link #suits} chose. */
    public synchronized void jvmFinished(String module, long runMillis, long jitMillis, long cpuMillis) {
        Measurement sum = measured.computeIfAbsent(module, first -> new Measurement());
        sum.millis += runMillis;
        sum.jitMillis += jitMillis;
        // No compiler shortens a wait.
        sum.longestJvmMillis = Math.max(sum.longestJvmMillis, Math.min(runMillis, cpuMillis));
    }

    /** This build's times say nothing about the module's usual ones. */
    public synchronized void discard(String module) {
        measured.computeIfAbsent(module, first -> new Measurement()).discarded = true;
    }

    public synchronized void save() throws IOException {
        for (Map.Entry<String, Measurement> module : measured.entrySet()) {
            Measurement now = module.getValue();
            Timings old = history(module.getKey());
            if (!now.discarded) {
                write(
                        module.getKey(),
                        old.favoursTuning()
                                ? new Timings(now.millis, now.jitMillis, now.longestJvmMillis, old.untunedMillis)
                                : new Timings(
                                        old.tunedMillis, old.tunedJitMillis, old.tunedLongestJvmMillis, now.millis));
            }
        }
    }

    private Timings history(String module) {
        return history.computeIfAbsent(module, first -> {
            ToLongFunction<String> record = store.read("tests-" + module);
            return new Timings(
                    record.applyAsLong("tuned.millis"),
                    record.applyAsLong("tuned.jitMillis"),
                    record.applyAsLong("tuned.longestJvmMillis"),
                    record.applyAsLong("untuned.millis"));
        });
    }

    private void write(String module, Timings timings) throws IOException {
        store.write(
                "tests-" + module,
                Map.of(
                        "tuned.millis", timings.tunedMillis,
                        "tuned.jitMillis", timings.tunedJitMillis,
                        "tuned.longestJvmMillis", timings.tunedLongestJvmMillis,
                        "untuned.millis", timings.untunedMillis));
    }

    private static final class Measurement {
        private long millis;
        private long jitMillis;
        private long longestJvmMillis;
        private boolean discarded;
    }
}
