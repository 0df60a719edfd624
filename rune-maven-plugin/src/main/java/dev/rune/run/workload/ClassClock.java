package dev.rune.run.workload;

import dev.rune.model.Address;
import dev.rune.model.TestCase;
import dev.rune.progress.Activities;
import java.util.HashMap;
import java.util.Map;

/** Times top-level classes by the gaps between a JVM's events, which counts set-up and works for every framework. */
final class ClassClock {
    private final Map<String, Long> millis = new HashMap<>();
    private long lastEvent;

    void batchStarted() {
        lastEvent = Activities.now();
    }

    void finished(Address part) {
        long now = Activities.now();
        if (!part.owner.isEmpty()) {
            millis.merge(TestCase.topLevel(part.owner), now - lastEvent, Long::sum);
            lastEvent = now;
        }
    }

    Map<String, Long> millis() {
        return Map.copyOf(millis);
    }
}
