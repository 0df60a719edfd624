package dev.rune.control;

import dev.rune.model.Outcome;

/** Why tests are stopped before they have all run. */
public final class Stop {
    private final Outcome outcome;
    private final String reason;

    public Stop(Outcome outcome, String reason) {
        this.outcome = outcome;
        this.reason = reason;
    }

    /** What becomes of the tests that are running. */
    public Outcome outcome() {
        return outcome;
    }

    /** A sentence without its full stop. */
    public String reason() {
        return reason;
    }
}
