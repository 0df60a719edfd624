package dev.rune.progress;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;

/** A test or a step that has started and not finished. */
public final class Activity {
    public final TestCase test;
    private final ReportName name;
    public final boolean isStep;
    private long since;

    Activity(TestCase test, ReportName name, boolean isStep, long since) {
        this.test = test;
        this.name = name;
        this.isStep = isStep;
        this.since = since;
    }

    /** Returns the time since this activity started, or since the last activity inside it finished. */
    long millis(long now) {
        return now - since;
    }

    /** Makes the attempt for an activity that ends without a result from its framework. */
    public Attempt endedBy(Outcome outcome, Problem problem, long now) {
        return new Attempt(outcome, millis(now), name, problem);
    }

    void restartClock(long now) {
        since = now;
    }

    boolean contains(Activity other) {
        return Selectors.isBelow(other.test.address.selector, test.address.selector);
    }
}
