package dev.rune.tuning;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;

/**
 * Has this JVM optimise only code that has proved hot.
 *
 * <p>HotSpot moves a method that has run a few hundred times to slow code that gathers a profile, and soon after to C2.
 * While C2 is busy it parks methods in fast code that only counts calls and loops, and looks at them again each time a
 * counter fills. Rune has it park every method so, with larger counters. A hot method or loop fills its counter in
 * milliseconds and then goes the usual way, even in a frame that is running.
 */
public final class JitTuning {
    private static final String QUEUE_FOR_PARKING = "Tier3DelayOn";
    private static final String CALL_COUNTER_BITS = "Tier2InvokeNotifyFreqLog";
    private static final String LOOP_COUNTER_BITS = "Tier2BackedgeNotifyFreqLog";

    private final HotSpotFlags flags;

    private JitTuning(HotSpotFlags flags) {
        this.flags = flags;
    }

    /** Empty if this JVM can't be tuned, or if its flags don't have their usual values. */
    public static Optional<JitTuning> start() {
        try {
            HotSpotFlags flags = new HotSpotFlags(
                    new HashSet<>(Arrays.asList(QUEUE_FOR_PARKING, CALL_COUNTER_BITS, LOOP_COUNTER_BITS)));
            if (flags.get(QUEUE_FOR_PARKING) != 5
                    || flags.get(CALL_COUNTER_BITS) != 11
                    || flags.get(LOOP_COUNTER_BITS) != 14) {
                return Optional.empty();
            }
            JitTuning tuning = new JitTuning(flags);
            tuning.turn(true);
            return Optional.of(tuning);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError otherJvm) {
            return Optional.empty();
        }
    }

    /** While it is off, code that is compiled for the first time is treated as usual. */
    public void turn(boolean on) {
        try {
            flags.set(CALL_COUNTER_BITS, on ? 18 : 11);
            flags.set(LOOP_COUNTER_BITS, on ? 22 : 14);
            flags.set(QUEUE_FOR_PARKING, on ? -1 : 5);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Rune cannot set the JIT's flags. Run with -Drune.tuneJvm=false.", e);
        }
    }
}
