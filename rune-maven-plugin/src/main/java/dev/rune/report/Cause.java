package dev.rune.report;

import java.util.ArrayList;
import java.util.List;

/** Failures that have one cause. */
public final class Cause {
    /** The failures come in the order in which they happened, and the first tells the cause. */
    public final List<Failure> failures = new ArrayList<>();

    /** How many earlier causes were thrown at the same place, as the rows of one test often are. */
    public final int earlierAtSite;

    final boolean isAssertion;

    Cause(int earlierAtSite, boolean isAssertion) {
        this.earlierAtSite = earlierAtSite;
        this.isAssertion = isAssertion;
    }

    public static Cause of(Failure only) {
        Cause cause = new Cause(0, false);
        cause.failures.add(only);
        return cause;
    }

    public Failure first() {
        return failures.get(0);
    }
}
