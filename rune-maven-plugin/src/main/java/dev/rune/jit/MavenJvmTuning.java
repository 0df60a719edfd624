package dev.rune.jit;

import dev.rune.tuning.JitTuning;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;

/** Tunes Maven's own JVM, where C2 would otherwise take cores from compilers and tests. */
public final class MavenJvmTuning {
    /** With more cores, C2 has idle ones to itself. */
    private static final int MAX_CORES = 4;

    private MavenJvmTuning() {}

    /** Only for a JVM that ends with the build. */
    public static void start(Consumer<String> notice) {
        if (Runtime.getRuntime().availableProcessors() <= MAX_CORES
                && !JitFlags.userHasChosen(
                        String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments()))
                && JitTuning.start().isPresent()) {
            notice.accept("Rune has Maven's JVM optimise only code that proves hot (rune.tuneJvm).");
        }
    }
}
