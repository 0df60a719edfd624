package dev.rune.jvm.control;

import dev.rune.progress.Activities;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether a build has been stopped, and what must still end in good order if it has. */
public final class RunControl {
    /** New JVMs wait this long after a signal, since a CI server may signal the test JVMs some time before Maven. */
    private static final long HOLD_MILLIS = 3000;

    private final Runnable haltBuild;
    private final Set<Duty> duties = new HashSet<>();
    private volatile @Nullable Stop stop;
    private long holdUntil = Activities.now();

    public RunControl(Runnable haltBuild) {
        this.haltBuild = haltBuild;
    }

    /** Halts the build without waiting, as test JVMs and modules poll for the stop. Only the first reason is kept. */
    public synchronized void stop(Stop reason) {
        if (stop == null) {
            haltBuild.run();
            stop = reason;
            notifyAll();
        }
    }

    public @Nullable Stop stop() {
        return stop;
    }

    /** Keeps new JVMs from starting for a moment, to see whether a signal for Maven follows. */
    public synchronized void holdNewJvms() {
        holdUntil = Activities.now() + HOLD_MILLIS;
    }

    public synchronized void awaitHold() throws InterruptedException {
        while (stop == null && Activities.now() < holdUntil) {
            wait(Math.max(1, holdUntil - Activities.now()));
        }
    }

    public synchronized Duty beginDuty() {
        Duty duty = new Duty();
        duties.add(duty);
        return duty;
    }

    synchronized void awaitDuties(long millis) throws InterruptedException {
        long deadline = Activities.now() + millis;
        while (!duties.isEmpty() && Activities.now() < deadline) {
            wait(Math.max(1, deadline - Activities.now()));
        }
    }

    /** Work that Maven's JVM should not exit in the middle of, such as a test run that has reports to write. */
    public final class Duty implements AutoCloseable {
        @Override
        public void close() {
            synchronized (RunControl.this) {
                duties.remove(this);
                RunControl.this.notifyAll();
            }
        }
    }
}
