package dev.rune.addons;

import dev.rune.model.Problem;

/** Thrown when something that an add-on starts for the tests, such as a fixture, is not available. */
public final class AddonFailure extends Exception {
    private static final long serialVersionUID = 1;

    public final transient Problem problem;

    public AddonFailure(Problem problem) {
        super(problem.message() + ".");
        this.problem = problem;
    }
}
