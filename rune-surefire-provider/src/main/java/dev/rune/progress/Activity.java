package dev.rune.progress;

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

    public ReportName name() {
        return name;
    }

    public boolean isStep() {
        return step;
    }

    /** The time since it started, or since the last thing inside it finished. */
    public long millis(long now) {
        return now - since;
    }

    void restartClock(long now) {
        since = now;
    }

    boolean contains(Activity other) {
        return Selectors.isBelow(other.test.address().selector(), test.address().selector());
    }
}
