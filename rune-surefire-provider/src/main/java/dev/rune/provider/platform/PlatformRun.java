package dev.rune.provider.platform;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.provider.batch.OutputRouter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.TestPlan;

/** What one JVM remembers between its requests to the JUnit Platform. */
final class PlatformRun {
    private final TestEvents events;
    private final OutputRouter router;
    private final boolean oldReportNames;
    private final boolean failuresAreRetried;
    private final Set<String> failing = Collections.synchronizedSet(new LinkedHashSet<>());
    private final Set<String> cleared = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Throwable> listenerFailure = new AtomicReference<>();

    PlatformRun(TestEvents events, boolean oldReportNames, boolean failuresAreRetried) {
        this.events = events;
        this.oldReportNames = oldReportNames;
        this.failuresAreRetried = failuresAreRetried;
        router = new OutputRouter(events);
    }

    TestEvents events() {
        return events;
    }

    OutputRouter router() {
        return router;
    }

    PlatformNames names(TestPlan plan) {
        return new PlatformNames(plan, oldReportNames);
    }

    /** The ids that have failed and not passed since. */
    List<String> failing() {
        return new ArrayList<>(failing);
    }

    boolean isFailing(String id) {
        return failing.contains(id);
    }

    /** Retrying a class runs its passed tests again too. They are not reported twice, unless they now fail. */
    boolean isCleared(String id) {
        return cleared.contains(id);
    }

    void finish(TestCase test, Attempt attempt) {
        if (failuresAreRetried) {
            if (attempt.outcome().isRed()) {
                failing.add(test.id());
                cleared.remove(test.id());
            } else if (attempt.outcome() == Outcome.PASSED || !failing.contains(test.id())) {
                failing.remove(test.id());
                if (!cleared.add(test.id())) {
                    return;
                }
            }
        }
        events.testFinished(test, attempt);
    }

    /** JUnit only logs what a listener throws, and the result that it was reporting would be lost. */
    void guard(Runnable reporting) {
        try {
            reporting.run();
        } catch (RuntimeException | Error e) {
            lost(e);
        }
    }

    /** A result did not reach Rune, so the batch must not end well. */
    void lost(Throwable cause) {
        listenerFailure.compareAndSet(null, cause);
    }

    void endBatch() {
        failing.clear();
        cleared.clear();
        Throwable failure = listenerFailure.get();
        if (failure != null) {
            throw new IllegalStateException("Rune could not report a test: " + failure, failure);
        }
    }
}
