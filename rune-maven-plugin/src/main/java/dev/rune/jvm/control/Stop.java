package dev.rune.jvm.control;

import dev.rune.model.Outcome;

/** Why tests are stopped before they have all run. */
public final class Stop {
    /** What becomes of the tests that are running. */
    public final Outcome outcome;
    /** The reason, as a sentence without its full stop. */
    public final String reason;

    public Stop(Outcome outcome, String reason) {
        this.outcome = outcome;
        this.reason = reason;
    }
}
