package dev.rune.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns one JVM's attempts into results, so that every test that started gets exactly one. Not thread-safe. */
public final class Ledger {
    /** Hears of each test once as it starts and once as it is decided, under an id that is unique in the execution. */
    public interface Listener {
        void started(TestCase test);

        void decided(TestResult result);
    }

    private final boolean failuresAreRetried;
    private final UniqueIds executionIds;
    private final Listener listener;
    private final Map<String, OpenTest> open = new LinkedHashMap<>();

    public Ledger(boolean failuresAreRetried, UniqueIds executionIds, Listener listener) {
        this.failuresAreRetried = failuresAreRetried;
        this.executionIds = executionIds;
        this.listener = listener;
    }

    public void start(TestCase test, ReportName name) {
        OpenTest entry = open(test);
        entry.runningAs = name;
        entry.attemptStartedAt = System.currentTimeMillis();
    }

    public void finish(TestCase test, Attempt attempt) {
        OpenTest entry = open(test);
        entry.runningAs = null;
        entry.attempts.add(attempt);
        boolean failed = entry.attempts.get(0).outcome().isRed() && attempt.outcome() != Outcome.PASSED;
        if (!(failed && failuresAreRetried)) {
            open.remove(test.id());
            decide(entry);
        }
    }

    public boolean isAnyRunning() {
        return open.values().stream().anyMatch(entry -> entry.runningAs != null);
    }

    /**
     * Decides everything that is still open: a failure that awaited a retry stands, and a running test ends as given.
     *
     * @param output finds what a running test printed, by the id that its JVM gave it
     */
    public void settle(Outcome ofRunning, Problem why, Function<String, CapturedOutput> output) {
        open.forEach((id, entry) -> {
            if (entry.runningAs != null) {
                long millis = System.currentTimeMillis() - entry.attemptStartedAt;
                entry.attempts.add(new Attempt(ofRunning, millis, entry.runningAs, why).withOutput(output.apply(id)));
            }
            decide(entry);
        });
        open.clear();
    }

    private OpenTest open(TestCase test) {
        OpenTest entry = open.get(test.id());
        if (entry == null) {
            entry = new OpenTest(test.withId(executionIds.claim(test.id())));
            open.put(test.id(), entry);
            listener.started(entry.test);
        }
        return entry;
    }

    private void decide(OpenTest entry) {
        listener.decided(new TestResult(entry.test, entry.attempts, entry.startedAt));
    }

    private static final class OpenTest {
        private final TestCase test;
        private final List<Attempt> attempts = new ArrayList<>(1);
        private final long startedAt = System.currentTimeMillis();
        private long attemptStartedAt;
        private @Nullable ReportName runningAs;

        OpenTest(TestCase test) {
            this.test = test;
        }
    }
}
