package dev.rune.tuning;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Has this JVM optimise only code that has proved hot.
 *
 * <p>HotSpot moves a method that has run a few hundred times to slow code that gathers a profile, and soon after to C2.
 * While C2 is busy it parks methods in fast code that only counts calls and loops, and looks at them again each time a
 * counter fills. Rune has it park every method so, with larger counters. A hot method or loop fills its counter in
 * milliseconds and then goes the usual way, even in a frame that is running.
 *
 * <p>A method that was being profiled already can't be parked, so C2's own thresholds are raised too.
 */
public final class JitTuning {
    private enum Flag {
        QUEUE_FOR_PARKING("Tier3DelayOn", 5, -1),
        CALL_COUNTER_BITS("Tier2InvokeNotifyFreqLog", 11, 18),
        LOOP_COUNTER_BITS("Tier2BackedgeNotifyFreqLog", 14, 22),
        CALLS_FOR_C2("Tier4InvocationThreshold", 5_000, 150_000),
        CALLS_AND_LOOPS_FOR_C2("Tier4CompileThreshold", 15_000, 450_000),
        LOOPS_FOR_C2("Tier4BackEdgeThreshold", 40_000, 600_000);

        final String hotSpotName;
        final long usual;
        final long tuned;

        Flag(String hotSpotName, long usual, long tuned) {
            this.hotSpotName = hotSpotName;
            this.usual = usual;
            this.tuned = tuned;
        }
    }

    private final HotSpotFlags flags;

    private JitTuning(HotSpotFlags flags) {
        this.flags = flags;
    }

    /** Tunes this JVM. The result is empty if it can't be tuned, or if its flags don't have their usual values. */
    public static Optional<JitTuning> start() {
        try {
            Set<String> names = new HashSet<>();
            for (Flag flag : Flag.values()) {
                names.add(flag.hotSpotName);
            }
            HotSpotFlags flags = new HotSpotFlags(names);
            for (Flag flag : Flag.values()) {
                if (flags.get(flag.hotSpotName) != flag.usual) {
                    return Optional.empty();
                }
            }
            JitTuning tuning = new JitTuning(flags);
            tuning.turn(true);
            return Optional.of(tuning);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError otherJvm) {
            return Optional.empty();
        }
    }

    /** Turns the tuning on or off. While it is off, HotSpot treats newly compiled code as usual. */
    public void turn(boolean on) {
        try {
            for (Flag flag : Flag.values()) {
                flags.set(flag.hotSpotName, on ? flag.tuned : flag.usual);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Rune cannot set the JIT's flags. Run with -Drune.tuneJvm=false.", e);
        }
    }
}
