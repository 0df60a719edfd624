package dev.rune.provider.batch;

import dev.rune.model.TestEvents;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Activities;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Attributes output to the test, or else the class, that printed it, even when several run at once. */
public final class OutputRouter {
    private final TestEvents events;
    private final Deque<Owner> running = new ConcurrentLinkedDeque<>();

    @SuppressWarnings("ThreadLocalUsage") // One router per JVM or per Surefire listener.
    private final ThreadLocal<@Nullable Owner> ofThread = new InheritableThreadLocal<>();

    public OutputRouter(TestEvents events) {
        this.events = events;
    }

    /** Output from this thread, and from threads that it starts, belongs to the returned owner until it is closed. */
    public Owner open(String suite, String testId) {
        Owner owner = new Owner(suite, testId, stillRunning(ofThread.get()));
        ofThread.set(owner);
        running.addLast(owner);
        return owner;
    }

    public void write(StandardStream stream, String text) {
        Owner own = ofThread.get();
        Owner owner = own == null || own.closed ? running.peekLast() : own;
        events.output(owner == null ? "" : owner.suite, owner == null ? "" : owner.testId, stream, text);
    }

    private static @Nullable Owner stillRunning(@Nullable Owner innermost) {
        Owner owner = innermost;
        while (owner != null && owner.closed) {
            owner = owner.outer;
        }
        return owner;
    }

    /** A running test or class. */
    public final class Owner {
        private final String suite;
        private final String testId;
        private final @Nullable Owner outer;
        private final long started = Activities.now();
        private volatile boolean closed;

        private Owner(String suite, String testId, @Nullable Owner outer) {
            this.suite = suite;
            this.testId = testId;
            this.outer = outer;
        }

        /** Stops taking output, and returns the milliseconds for which this owner was open. */
        public long close() {
            closed = true;
            running.removeLastOccurrence(this);
            ofThread.set(stillRunning(ofThread.get()));
            return Activities.now() - started;
        }
    }
}
