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
    private int roundsLeft;
    private int roundsBegun = 1;

    public Repeats(int times) {
        roundsLeft = times - 1;
    }

    public void planned(List<TestCase> tests) {
        tests.forEach(test -> planned.putIfAbsent(test.address().selector(), test.address()));
    }

    /** The announcer is called for a test's first run only, and returns the test as it is to be reported. */
    public void add(TestCase test, Attempt attempt, UnaryOperator<TestCase> announcer) {
        String key =
                inRound.claim(test.address().selector() + " " + (test.address().isContainer() ? test.name() : ""));
        Tally tally = tallies.computeIfAbsent(key, first -> new Tally(announcer.apply(test), attempt));
        tally.runs++;
        tally.failures += attempt.outcome().isRed() ? 1 : 0;
        boolean worse = attempt.outcome().isRed()
                ? Round.severity(attempt) > Round.severity(tally.shown)
                : tally.shown.outcome() == Outcome.SKIPPED;
        if (worse) {
            tally.shown = attempt;
        }
    }

    /** Returns null after the last round. */
    public @Nullable Batch nextRound() {
        if (roundsLeft == 0 || planned.isEmpty()) {
            return null;
        }
        roundsLeft--;
        roundsBegun++;
        inRound = new UniqueIds();
        return Batch.of(planned.values());
    }

    /** A lost JVM ends the measurement. */
    public void stop() {
        roundsLeft = 0;
    }

    public List<TestResult> results() {
        return tallies.values().stream()
                .map(tally -> new TestResult(tally.test, singletonList(tally.shown), tally.startedAt)
                        // A container is heard of only when it fails.
                        .withRuns(tally.test.address().isContainer() ? roundsBegun : tally.runs, tally.failures))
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
