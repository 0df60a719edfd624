package dev.rune.model;

import dev.rune.model.output.CapturedOutput;

/** One run of one test. */
public final class Attempt {
    public final Outcome outcome;
    public final long millis;
    public final ReportName reportName;
    public final Problem problem;
    public final CapturedOutput output;

    public Attempt(Outcome outcome, long millis, ReportName reportName, Problem problem) {
        this(outcome, millis, reportName, problem, CapturedOutput.NONE);
    }

    private Attempt(Outcome outcome, long millis, ReportName reportName, Problem problem, CapturedOutput output) {
        this.outcome = outcome;
        this.millis = millis;
        this.reportName = reportName;
        this.problem = problem;
        this.output = output;
    }

    public Attempt withOutput(CapturedOutput captured) {
        return new Attempt(outcome, millis, reportName, problem, captured);
    }

    public Attempt with(Outcome otherOutcome, Problem otherProblem) {
        return new Attempt(otherOutcome, millis, reportName, otherProblem, output);
    }
}
