package dev.rune.provider.classic;

import dev.rune.model.Outcome;
import dev.rune.model.UniqueIds;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Gives ids to tests that have only a name, and recognises a retry by that name. */
final class ClassicIds {
    private final boolean failuresAreRetried;
    private final UniqueIds unique = new UniqueIds();
    private final Map<String, String> awaitingRetry = new HashMap<>();
    private final Set<String> passed = new HashSet<>();

    ClassicIds(boolean failuresAreRetried) {
        this.failuresAreRetried = failuresAreRetried;
    }

    String newSuite(String name) {
        return unique.claim("suite " + name);
    }

    synchronized String idFor(String name) {
        String failed = awaitingRetry.get(name);
        return failed != null ? failed : unique.claim(name);
    }

    /** A name that fails after it has passed belongs to two tests, so no later pass may clear that failure. */
    synchronized void finished(String name, String id, Outcome outcome) {
        if (!failuresAreRetried) {
            return;
        }
        if (outcome == Outcome.PASSED) {
            passed.add(name);
            awaitingRetry.remove(name);
        } else if (outcome.isRed() && !passed.contains(name)) {
            awaitingRetry.put(name, id);
        }
    }
}
