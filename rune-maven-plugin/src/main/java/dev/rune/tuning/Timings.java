package dev.rune.tuning;

/** How long a module's test JVMs last ran, tuned and untuned. A figure of 0 is one not yet measured. */
final class Timings {
    /** In a shorter life, a JVM's optimising compiler does not repay its own work. */
    private static final long LONG_JVM_MILLIS = 3000;

    /** A JVM that spends more of its time compiling is still warming up, which is where tuning wins. */
    private static final double WARMING_UP_SHARE = 0.15;

    /** Less of a lead than this is noise. */
    private static final double CLEARLY_FASTER = 0.95;

    final long tunedMillis;
    final long tunedJitMillis;
    final long tunedLongestJvmMillis;
    final long untunedMillis;

    Timings(long tunedMillis, long tunedJitMillis, long tunedLongestJvmMillis, long untunedMillis) {
        this.tunedMillis = tunedMillis;
        this.tunedJitMillis = tunedJitMillis;
        this.tunedLongestJvmMillis = tunedLongestJvmMillis;
        this.untunedMillis = untunedMillis;
    }

    /** A suite that may be compute-bound is tried untuned once. From then on, the faster way is used. */
    boolean favoursTuning() {
        boolean mayBeComputeBound =
                tunedLongestJvmMillis >= LONG_JVM_MILLIS && tunedJitMillis < WARMING_UP_SHARE * tunedMillis;
        return !mayBeComputeBound || untunedMillis >= CLEARLY_FASTER * tunedMillis;
    }
}
