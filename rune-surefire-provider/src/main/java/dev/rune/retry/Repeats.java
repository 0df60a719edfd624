package dev.rune.retry;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.UniqueIds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs the same tests several times and counts how often each fails. Plain state, and not thread-safe. */
public final class Repeats {
    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    private final Map<String, Address> planned = new LinkedHashMap<>();
    private UniqueIds inRound = new UniqueIds();
    private int runsLeft;
    private int runsBegun = 1;

    public Repeats(int times) {
        runsLeft = times - 1;
    }

    public void planned(List<TestCase> tests) {
        tests.forEach(test -> planned.putIfAbsent(test.address.selector, test.address));
    }

    /** Counts one run of a test. The announcer is called for its first run only, and returns the test to report. */
    public void add(TestCase test, Attempt attempt, UnaryOperator<TestCase> announcer) {
        String key = inRound.claim(test.address.selector + " " + (test.address.isContainer() ? test.name : ""));
        Tally tally = tallies.computeIfAbsent(key, first -> new Tally(announcer.apply(test), attempt));
        tally.runs++;
        tally.failures += attempt.outcome.isRed() ? 1 : 0;
        boolean worse = attempt.outcome.isRed()
                ? RetryBatch.severity(attempt) > RetryBatch.severity(tally.shown)
                : tally.shown.outcome == Outcome.SKIPPED;
        if (worse) {
            tally.shown = attempt;
        }
    }

    /** Returns the batch of the next repetition, or null after the last. */
    public @Nullable Batch nextRun() {
        if (runsLeft == 0 || planned.isEmpty()) {
            return null;
        }
        runsLeft--;
        runsBegun++;
        inRound = new UniqueIds();
        return Batch.of(planned.values());
    }

    /** Cancels the remaining repetitions, as is done when a JVM is lost. */
    public void stop() {
        runsLeft = 0;
    }

    public List<TestResult> results() {
        return tallies.values().stream()
                .map(tally -> new TestResult(tally.test, singletonList(tally.shown), tally.startedAt)
                        // A container has a result only when it fails, so every repetition counts as a run of it.
                        .withRuns(tally.test.address.isContainer() ? runsBegun : tally.runs, tally.failures))
                .collect(toList());
    }

    private static final class Tally {
        private final TestCase test;
        private final long startedAt = System.currentTimeMillis();
        private Attempt shown;
        private int runs;
        private int failures;

        Tally(TestCase test, Attempt first) {
            this.test = test;
            shown = first;
        }
    }
}
