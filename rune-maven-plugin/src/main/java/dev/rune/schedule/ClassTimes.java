package dev.rune.schedule;

import java.util.LongSummaryStatistics;
import java.util.Map;

/** What one execution's classes and JVMs took, in milliseconds. Nested classes count for their top-level class. */
public final class ClassTimes {
    public static final long UNKNOWN = -1;
    public static final ClassTimes NONE = new ClassTimes(Map.of(), UNKNOWN, UNKNOWN);

    public final Map<String, Long> byClass;
    public final long startUp;
    public final long warmUp;

    /**
     * Takes the times of the classes and of their JVMs.
     *
     * @param startUp the time from the call of Surefire until a JVM can run tests
     * @param warmUp how much longer a class takes for being the first in its JVM
     */
    public ClassTimes(Map<String, Long> byClass, long startUp, long warmUp) {
        this.byClass = byClass;
        this.startUp = startUp;
        this.warmUp = warmUp;
    }

    public Estimate estimate() {
        long start = Math.max(0, startUp);
        LongSummaryStatistics times =
                byClass.values().stream().mapToLong(Long::longValue).summaryStatistics();
        return byClass.isEmpty() ? Estimate.NONE : new Estimate(0, start + times.getSum(), start + times.getMax());
    }
}
