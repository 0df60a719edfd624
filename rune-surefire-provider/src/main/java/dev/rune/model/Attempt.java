package dev.rune.model;

/** One run of one test. */
public final class Attempt {
    private final Outcome outcome;
    private final long millis;
    private final ReportName reportName;
    private final Problem problem;
    private final CapturedOutput output;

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

    public Outcome outcome() {
        return outcome;
    }

    public long millis() {
        return millis;
    }

    public ReportName reportName() {
        return reportName;
    }

    public Problem problem() {
        return problem;
    }

    public CapturedOutput output() {
        return output;
    }
}
