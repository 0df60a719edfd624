package dev.rune.report;

import dev.rune.model.Attempt;
import dev.rune.model.Counts;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Activities;
import java.io.Flushable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one place that orders a run's events and owns its totals. */
public final class Dispatcher {
    private final List<Reporter> reporters;
    private final Flushable queues;
    private final Map<Execution, Counts> counts = new HashMap<>();
    private final List<ExecutionSummary> finished = new ArrayList<>();
    private final Causes causes = new Causes();
    private final List<BuildProblem> problems = new ArrayList<>();
    private final long started = Activities.now();
    private @Nullable IOException reporterFailure;

    public Dispatcher(List<Reporter> reporters) {
        this(reporters, () -> {});
    }

    /** {@code queues} flushes what the reporters have queued. That waits, so it happens only outside tests' deadlines. */
    public Dispatcher(List<Reporter> reporters, Flushable queues) {
        this.reporters = new ArrayList<>(reporters);
        this.queues = queues;
    }

    public synchronized void runStarted() {
        tell(Reporter::runStarted);
        flush();
    }

    public synchronized void buildPlanned(Supplier<Progress> progress) {
        tell(reporter -> reporter.buildPlanned(progress));
    }

    public synchronized void spanEnded(Span span) {
        tell(reporter -> reporter.spanEnded(span));
    }

    public synchronized void notice(String text) {
        tell(reporter -> reporter.notice(Reporter.Level.INFO, text));
    }

    public synchronized void warning(String text) {
        tell(reporter -> reporter.notice(Reporter.Level.WARN, text));
    }

    public synchronized void logged(Reporter.Level level, String text) {
        tell(reporter -> reporter.logged(level, text));
    }

    public synchronized void remark(Execution execution, String label, String text) {
        tell(reporter -> reporter.remark(execution, label, text));
    }

    public synchronized void stopped(Execution execution, String reason, List<String> stragglers) {
        tell(reporter -> reporter.stopped(execution, reason, stragglers));
    }

    public synchronized void retrying(Execution execution, TestCase test, Attempt failure) {
        tell(reporter -> reporter.retrying(execution, test, failure));
    }

    public synchronized void printed(List<String> lines) {
        tell(reporter -> reporter.printed(lines));
    }

    public synchronized void divided(Execution execution, Division division) {
        tell(reporter -> reporter.divided(execution, division));
    }

    public synchronized void putOff(Execution execution) {
        tell(reporter -> reporter.putOff(execution));
    }

    public synchronized void testStarted(Execution execution, TestCase test) {
        tell(reporter -> reporter.testStarted(execution, test));
    }

    public synchronized void output(Execution execution, StandardStream stream, String text) {
        tell(reporter -> reporter.output(execution, stream, text));
    }

    public void testFinished(Execution execution, TestResult result) {
        // A diff can take a while, which other JVMs' results should not wait for.
        Causes.Clues clues = result.failsBuild() ? new Causes.Clues(new Failure(execution, result)) : null;
        synchronized (this) {
            counts(execution).add(result);
            tell(reporter -> reporter.testFinished(execution, result));
            if (clues != null) {
                Cause cause = causes.add(clues);
                tell(reporter -> reporter.causeFound(cause));
            }
        }
    }

    public synchronized void problem(BuildProblem problem) {
        problems.add(problem);
        tell(reporter -> reporter.problem(problem));
    }

    public synchronized void coverageMeasured(CoverageSummary coverage) {
        tell(reporter -> reporter.coverageMeasured(coverage));
    }

    public synchronized void steadyInQuarantine(String entry, int runs) {
        tell(reporter -> reporter.steadyInQuarantine(entry, runs));
    }

    /** True if a test has failed the build in one of the chosen executions. */
    public synchronized boolean anyFailedIn(Predicate<Execution> chosen) {
        return counts.entrySet().stream()
                .anyMatch(entry -> entry.getValue().failed() > 0 && chosen.test(entry.getKey()));
    }

    /** Takes an execution's results out of the totals, since its tests are about to run again on other inputs. */
    public synchronized void withdraw(Execution execution) {
        counts.remove(execution);
        causes.withdraw(execution);
        finished.removeIf(summary -> summary.execution == execution);
    }

    private Counts counts(Execution execution) {
        return counts.computeIfAbsent(execution, first -> new Counts());
    }

    /** Reports an execution's end, unless it had no test and no fault. Its lines are out before Maven logs the goal's end. */
    public void executionFinished(Execution execution, List<Suite> suites, long millis, Completion completion) {
        synchronized (this) {
            ExecutionSummary summary = new ExecutionSummary(execution, counts(execution), suites, millis, completion);
            if (completion == Completion.TOO_FLAKY) {
                summary.failures(result -> result.status() == Status.FLAKY && !result.isQuarantined())
                        .forEach(flaky -> causes.add(new Causes.Clues(flaky)));
            }
            if (summary.counts.total() > 0 || summary.isRed()) {
                finished.add(summary);
                tell(reporter -> reporter.executionFinished(summary));
            }
        }
        flush();
    }

    /** Reports the run's end. Reporters hear nothing after this, not even a second call. */
    public synchronized void runFinished(boolean buildFailed, boolean aborted) {
        runFinished(buildFailed, aborted, Activities.now() - started);
    }

    /** Reports the end of a run that took place elsewhere, and so has its own time. */
    public synchronized void runFinished(boolean buildFailed, boolean aborted, long millis) {
        // Each reporter gets a new summary, so that the later ones know if an earlier one failed.
        tell(reporter -> {
            reporter.runFinished(new RunSummary(
                    Counts.sum(counts.values()),
                    finished,
                    causes.all(),
                    problems,
                    millis,
                    buildFailed || reporterFailure != null,
                    aborted));
            flush();
        });
        reporters.clear();
    }

    /** Throws the first failure of a reporter, if there was one. */
    public synchronized void checkReporters() throws IOException {
        if (reporterFailure != null) {
            throw reporterFailure;
        }
    }

    private void tell(Event event) {
        for (Iterator<Reporter> each = reporters.iterator(); each.hasNext(); ) {
            try {
                event.tell(each.next());
            } catch (IOException | RuntimeException e) {
                each.remove();
                noteFailure(e);
            }
        }
    }

    /** Waits for the queues. While tests run elsewhere, call this without the lock, which their events need. */
    private void flush() {
        try {
            queues.flush();
        } catch (IOException e) {
            noteFailure(e);
        }
    }

    private synchronized void noteFailure(Exception e) {
        if (reporterFailure == null) {
            reporterFailure = e instanceof IOException ? (IOException) e : new IOException("A report failed: " + e, e);
        }
    }

    private interface Event {
        void tell(Reporter reporter) throws IOException;
    }
}
