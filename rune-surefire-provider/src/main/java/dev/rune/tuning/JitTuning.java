package dev.rune.tuning;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Has this JVM optimise only code that has proved hot.
 *
 * <p>HotSpot moves a method that has run a few hundred times to slow code that gathers a profile, and soon after to C2.
 * While C2 is busy it parks methods in fast code that only counts calls and loops, and looks at them again each time a
 * counter fills. Rune has it park every method so, with larger counters. A hot method or loop fills its counter in
 * milliseconds and then goes the usual way, even in a frame that is running.
 *
 * <p>A method that was being profiled already can't be parked, so C2's own thresholds are raised too.
 *
 * <p>No command line can ask for parking. A JVM that may end before that would pay starts with higher thresholds instead.
 */
public final class JitTuning {
    private enum Flag {
        QUEUE_FOR_PARKING("Tier3DelayOn", 5, 5, -1),
        CALL_COUNTER_BITS("Tier2InvokeNotifyFreqLog", 11, 11, 18),
        LOOP_COUNTER_BITS("Tier2BackedgeNotifyFreqLog", 14, 14, 22),
        CALLS_FOR_C1("Tier3InvocationThreshold", 200, 1_000, 200),
        LEAST_CALLS_FOR_C1("Tier3MinInvocationThreshold", 100, 500, 100),
        CALLS_AND_LOOPS_FOR_C1("Tier3CompileThreshold", 2_000, 10_000, 2_000),
        CALLS_FOR_C2("Tier4InvocationThreshold", 5_000, 150_000, 150_000),
        CALLS_AND_LOOPS_FOR_C2("Tier4CompileThreshold", 15_000, 450_000, 450_000),
        LOOPS_FOR_C2("Tier4BackEdgeThreshold", 40_000, 600_000, 600_000);

        final String hotSpotName;
        final long usual;
        final long forShortLife;
        final long tuned;

        Flag(String hotSpotName, long usual, long forShortLife, long tuned) {
            this.hotSpotName = hotSpotName;
            this.usual = usual;
            this.forShortLife = forShortLife;
            this.tuned = tuned;
        }
    }

    private final HotSpotFlags flags;

    private JitTuning(HotSpotFlags flags) {
        this.flags = flags;
    }

    /**
     * Returns the options for a JVM of this JDK that may be short-lived. There are none unless its flags can be reached, since
     * they must get their usual values back for a class that watches the time.
     */
    public static List<String> optionsForShortLife() {
        try {
            find();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError otherJvm) {
            return emptyList();
        }
        return Stream.of(Flag.values())
                .filter(flag -> flag.forShortLife != flag.usual)
                .map(flag -> "-XX:" + flag.hotSpotName + "=" + flag.forShortLife)
                .collect(toList());
    }

    /** Tunes this JVM. The result is empty if it can't be tuned, or if a flag has a value that no JVM of Rune's starts with. */
    public static Optional<JitTuning> start() {
        try {
            HotSpotFlags flags = find();
            for (Flag flag : Flag.values()) {
                long value = flags.get(flag.hotSpotName);
                if (value != flag.usual && value != flag.forShortLife) {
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

    private static HotSpotFlags find() throws ReflectiveOperationException {
        Set<String> names = new HashSet<>();
        for (Flag flag : Flag.values()) {
            names.add(flag.hotSpotName);
        }
        return new HotSpotFlags(names);
    }
}
