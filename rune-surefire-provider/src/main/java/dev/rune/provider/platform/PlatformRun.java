package dev.rune.provider.platform;

import dev.rune.model.TestEvents;
import dev.rune.provider.batch.OutputRouter;
import dev.rune.provider.batch.OwnRetries;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.TestPlan;

/** What one JVM remembers between its requests to the JUnit Platform. */
final class PlatformRun {
    final TestEvents events;
    final OutputRouter router;
    private final boolean oldReportNames;

    private final AtomicReference<@Nullable Throwable> listenerFailure = new AtomicReference<>();

    PlatformRun(TestEvents events, boolean oldReportNames) {
        this.events = OwnRetries.foldedInto(events);
        this.oldReportNames = oldReportNames;
        router = new OutputRouter(this.events);
    }

    PlatformNames names(TestPlan plan) {
        return new PlatformNames(plan, oldReportNames);
    }

    /** Keeps what the reporting throws, because JUnit only logs a listener's exception and the result would be lost. */
    void guard(Runnable reporting) {
        try {
            reporting.run();
        } catch (RuntimeException | Error e) {
            lost(e);
        }
    }

    /** Notes that a result did not reach Rune, which makes {@link #endBatch} throw. */
    void lost(Throwable cause) {
        listenerFailure.compareAndSet(null, cause);
    }

    void endBatch() {

        Throwable failure = listenerFailure.get();
        if (failure != null) {
            throw new IllegalStateException("Rune could not report a test: " + failure, failure);
        }
    }
}
