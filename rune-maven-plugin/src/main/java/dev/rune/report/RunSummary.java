package dev.rune.report;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Counts;
import dev.rune.model.TestResult;
import java.util.List;
import java.util.function.Predicate;

/** How all the tests of a build ended. */
public final class RunSummary {
    public final Counts counts;
    public final List<ExecutionSummary> executions;
    public final List<Cause> causes;
    public final List<BuildProblem> problems;
    public final long millis;
    private final boolean buildFailed;
    /** True if the run was cut short by something other than a failure. */
    public final boolean isAborted;

    RunSummary(
            Counts counts,
            List<ExecutionSummary> executions,
            List<Cause> causes,
            List<BuildProblem> problems,
            long millis,
            boolean buildFailed,
            boolean isAborted) {
        this.counts = counts;
        this.executions = executions;
        this.causes = causes;
        this.problems = problems;
        this.millis = millis;
        this.buildFailed = buildFailed;
        this.isAborted = isAborted;
    }

    /** True if nothing failed, not even a test whose failure Maven was told to ignore. */
    public boolean isSuccess() {
        return !buildFailed && !isAborted && executions.stream().noneMatch(ExecutionSummary::isRed);
    }

    /** Returns the chosen failures of the executions that have ended. */
    public List<Failure> failures(Predicate<TestResult> chosen) {
        return executions.stream()
                .flatMap(summary -> summary.failures(chosen).stream())
                .collect(toList());
    }

    /** Returns the summary of a run that is known only by what has gone wrong in it. */
    public static RunSummary of(List<Cause> causes, List<BuildProblem> problems) {
        return new RunSummary(new Counts(), List.of(), causes, problems, 0, true, false);
    }

    /** Returns the summary as that of a watch's round, which may have been several builds. */
    public RunSummary ofRound(long roundMillis, boolean aborted) {
        return new RunSummary(counts, executions, causes, problems, roundMillis, buildFailed, aborted);
    }
}
