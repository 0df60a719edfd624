package dev.rune.jvm;

import dev.rune.jvm.process.JvmProcess;
import dev.rune.progress.Activities;

/** The steps by which Rune ends a JVM from outside: its stacks, a signal that lets its hooks run, and a kill. */
final class Termination {
    private static final long STACKS_MILLIS = 500;
    private static final long HOOK_MILLIS = 1200;

    private final JvmProcess process;
    private long terminateAt = Long.MAX_VALUE;
    private long killAt = Long.MAX_VALUE;
    private boolean begun;
    private boolean killed;

    Termination(JvmProcess process) {
        this.process = process;
    }

    boolean hasKilled() {
        return killed;
    }

    void begin(boolean awaitsStacks) {
        if (!begun) {
            begun = true;
            terminateAt = Activities.now() + (awaitsStacks ? STACKS_MILLIS : 0);
            tick();
        }
    }

    void stacksArrived() {
        if (terminateAt != Long.MAX_VALUE) {
            terminateAt = Activities.now();
            tick();
        }
    }

    /** Kills the JVM unless it exits by itself within this time. A time of 0 sets no limit. */
    void killAfter(long millis) {
        if (millis > 0) {
            killAt = Math.min(killAt, Activities.now() + millis);
        }
    }

    void tick() {
        if (Activities.now() >= terminateAt) {
            terminateAt = Long.MAX_VALUE;
            process.terminate();
            killAfter(HOOK_MILLIS);
        }
        if (Activities.now() >= killAt) {
            killAt = Long.MAX_VALUE;
            killed = true;
            process.kill();
        }
    }
}
