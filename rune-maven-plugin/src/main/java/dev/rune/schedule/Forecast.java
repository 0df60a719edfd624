package dev.rune.schedule;

import static java.util.Comparator.comparingLong;

import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Says how long one execution's classes will take: from history, or else from their sizes and the run so far. */
final class Forecast {
    /** The fixed cost of any class, expressed in bytes of code. */
    private static final long CLASS_OVERHEAD_BYTES = 2000;
    /** A remembered warm-up shrinks by this factor each run, or one that prevents a second JVM would never be remeasured. */
    private static final double FADING = 0.95;

    private final ClassTimes history;
    private final ToLongFunction<String> sizes;
    private final List<FirstBatch> firstBatches = new ArrayList<>();
    private final Unit notDealt = new Unit(List.of());
    private long startUp;
    private long measuredStartUp = Long.MAX_VALUE;
    private long sampledMillis;
    private long sampledBytes;
    private int sampledUnits;

    Forecast(ClassTimes history, ToLongFunction<String> sizes) {
        this.history = history;
        this.sizes = sizes;
        startUp = history.startUp;
    }

    /** Makes a unit of classes that stay together, and counts it as not yet dealt. */
    Unit unit(List<String> classes) {
        Unit unit = new Unit(classes);
        classes.stream().map(TestCase::topLevel).distinct().forEach(name -> {
            Long millis = history.byClass.get(name);
            long bytes = CLASS_OVERHEAD_BYTES + sizes.applyAsLong(name);
            if (millis == null) {
                unit.unknownBytes += bytes;
            } else {
                unit.knownMillis += millis;
                sampledMillis += millis;
                sampledBytes += bytes;
            }
        });
        notDealt.add(unit, 1);
        return unit;
    }

    /** Forecasts a unit's time. Classes without history are taken to cost nothing until some class has been timed. */
    long millis(Unit unit) {
        return unit.knownMillis
                + (sampledBytes == 0 ? 0 : (long) ((double) unit.unknownBytes * sampledMillis / sampledBytes));
    }

    long millis(Collection<Unit> units) {
        return units.stream().mapToLong(this::millis).sum();
    }

    void dealt(Unit unit) {
        notDealt.add(unit, -1);
    }

    long millisNotDealt() {
        return millis(notDealt);
    }

    /** Returns how many units without history a batch may have. Size predicts time badly, so this grows with the samples. */
    int unknownUnitsPerBatch() {
        return Math.max(1, sampledUnits / 2);
    }

    long startUp() {
        return Math.max(0, startUp);
    }

    /** Until it is known, a JVM is taken to need as long to warm up as to start. */
    long warmUp() {
        long known = knownWarmUp();
        return known == ClassTimes.UNKNOWN ? startUp() : known;
    }

    /** Notes a JVM's start-up time. The shortest counts, since the first JVM's includes loading Surefire. */
    void jvmStarted(long millis) {
        measuredStartUp = Math.min(measuredStartUp, millis);
        startUp = startUp == ClassTimes.UNKNOWN ? millis : Math.min(startUp, millis);
    }

    void firstBatchTook(List<Unit> units, long millis, boolean inAddedJvm) {
        firstBatches.add(new FirstBatch(units, millis, inAddedJvm));
    }

    void laterBatchTook(List<Unit> units, long millis) {
        long unknownBytes = units.stream().mapToLong(unit -> unit.unknownBytes).sum();
        if (unknownBytes > 0) {
            sampledMillis += Math.max(
                    0,
                    millis - units.stream().mapToLong(unit -> unit.knownMillis).sum());
            sampledBytes += unknownBytes;
            sampledUnits += units.size();
        }
    }

    /** Returns the times to remember. Only added JVMs have the warm-up taken off, so the very first class stays first. */
    ClassTimes learn(Map<String, Long> measured) {
        long warmUp = knownWarmUp();
        Map<String, Long> byClass = new HashMap<>(measured);
        for (FirstBatch batch : firstBatches) {
            batch.units.stream()
                    .flatMap(unit -> unit.classes.stream())
                    .map(TestCase::topLevel)
                    .filter(name -> batch.inAddedJvm && warmUp > 0 && byClass.containsKey(name))
                    .max(comparingLong(measured::get))
                    .ifPresent(name -> byClass.merge(name, warmUp, (millis, less) -> Math.max(0, millis - less)));
        }
        return new ClassTimes(byClass, measuredStartUp == Long.MAX_VALUE ? startUp : measuredStartUp, warmUp);
    }

    /** Estimates the warm-up from added JVMs, as the first JVM's first class may just be long. No first batch is shorter. */
    private long knownWarmUp() {
        long estimate = firstBatches.stream()
                .filter(batch -> batch.inAddedJvm && sampledBytes > 0)
                .mapToLong(batch -> Math.max(0, batch.millis - millis(batch.units)))
                .min()
                .orElse(history.warmUp > 0 ? (long) (FADING * history.warmUp) : history.warmUp);
        return firstBatches.stream().mapToLong(batch -> batch.millis).reduce(estimate, Math::min);
    }

    /** Classes that stay together, and so the least that a JVM is given. */
    static final class Unit {
        final List<String> classes;
        private long knownMillis;
        private long unknownBytes;

        private Unit(List<String> classes) {
            this.classes = classes;
        }

        long unknownBytes() {
            return unknownBytes;
        }

        private void add(Unit other, int times) {
            knownMillis += times * other.knownMillis;
            unknownBytes += times * other.unknownBytes;
        }
    }

    private static final class FirstBatch {
        private final List<Unit> units;
        private final long millis;
        private final boolean inAddedJvm;

        FirstBatch(List<Unit> units, long millis, boolean inAddedJvm) {
            this.units = units;
            this.millis = millis;
            this.inAddedJvm = inAddedJvm;
        }
    }
}
