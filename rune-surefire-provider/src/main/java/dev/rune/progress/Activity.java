package dev.rune.progress;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;

/** A test or a step that has started and not finished. */
public final class Activity {
    private final TestCase test;
    private final ReportName name;
    private final boolean step;
    private long since;

    Activity(TestCase test, ReportName name, boolean step, long since) {
        this.test = test;
        this.name = name;
        this.step = step;
        this.since = since;
    }

    public TestCase test() {
        return test;
    }

    public boolean isStep() {
        return step;
    }

    /** The time since it started, or since the last thing inside it finished. */
    long millis(long now) {
        return now - since;
    }

    /** Its result, if it ends now without having given one. */
    public Attempt endedBy(Outcome outcome, Problem problem, long now) {
        return new Attempt(outcome, millis(now), name, problem);
    }

    void restartClock(long now) {
        since = now;
    }

    boolean contains(Activity other) {
        return Selectors.isBelow(other.test.address().selector(), test.address().selector());
    }
}
