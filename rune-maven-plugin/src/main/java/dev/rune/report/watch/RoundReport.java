package dev.rune.report.watch;

import com.google.gson.JsonObject;
import dev.rune.model.Attempt;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Activities;
import dev.rune.progress.Durations;
import dev.rune.report.BuildProblem;
import dev.rune.report.Cause;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import dev.rune.report.console.ConsoleReporter;
import dev.rune.report.console.Words;
import dev.rune.report.files.EventExtras;
import dev.rune.report.files.JsonReporter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Reports one round of a watch, whose two builds it hears in turn. A test or a problem is told once, unless the second
 * build finds it different. The totals are those of the second build.
 */
public final class RoundReport implements Reporter {
    /** While a build runs, the screen is laid out anew only for this many causes. */
    private static final int MAX_LIVE_CAUSES = 30;

    private final int number;
    private final View view;

    private final JsonReporter events;
    private final ConsoleReporter console;
    private final long started = Activities.now();
    private final Map<List<String>, Status> told = new HashMap<>();
    private final Set<String> said = new HashSet<>();
    private final List<Cause> causes = new ArrayList<>();
    private final List<BuildProblem> problems = new ArrayList<>();
    private RunSummary last = RunSummary.of(List.of(), List.of());
    private boolean isNarrowed;
    private boolean isQuick;
    private boolean isAnyPutOff;
    private boolean isImpactTold;
    private boolean isImpactRed;
    private boolean isLastResultNew;
    private boolean hasEnded;
    private volatile boolean isCut;

    public RoundReport(int number, View view, JsonReporter.Lines lines, String version) {
        this.number = number;

        this.view = view;
        console = new ConsoleReporter(view.terminal(), view.style(), unused -> {});
        events = new JsonReporter(lines, version, new EventExtras() {
            @Override
            public void runStarted(JsonObject event) {
                event.addProperty("round", number);
            }

            @Override
            public void runFinished(JsonObject event) {
                event.addProperty("round", number);
            }
        });
    }

    public synchronized void begin(String reason) throws IOException {
        view.roundStarted("Round " + number + ": " + Words.printable(reason));
        events.runStarted();
    }

    public synchronized void buildBegins(boolean quick) {
        isQuick = quick;
        causes.clear();
        problems.clear();
    }

    /** Notes that options or keys leave tests out, so that a pass is not that of all tests. */
    public synchronized void narrowed() {
        isNarrowed = true;
    }

    /** What follows is not told, since it is only the effect of stopping. */
    public void cut() {
        isCut = true;
    }

    public boolean isCut() {
        return isCut;
    }

    /** Takes what has failed a build without its reporters hearing of it. */
    public synchronized void failedOutside(List<BuildProblem> unheard) throws IOException {
        for (BuildProblem problem : unheard) {
            problem(problem);
        }
        runFinished(RunSummary.of(List.of(), List.copyOf(problems)));
    }

    public synchronized boolean isGreen() {
        return last.isSuccess();
    }

    /** Ends the round, once. */
    public synchronized void end(boolean aborted) throws IOException {
        if (hasEnded) {
            return;
        }
        hasEnded = true;
        RunSummary round = last.ofRound(Activities.now() - started, aborted);
        if (aborted) {
            view.verdict(View.Standing.CUT_SHORT, "Round " + number + " was cut short.");
        } else {
            if (!isImpactTold) {
                events.impactedFinished(number, round);
            }
            String passes =
                    round.counts.total() == 0 ? "No test ran" : isNarrowed ? "The chosen tests pass" : "All tests pass";
            view.verdict(
                    round.isSuccess() ? View.Standing.PASSES : View.Standing.FAILS, words(round, passes, "Tests fail"));
        }
        events.runFinished(round);
    }

    @Override
    public synchronized void runFinished(RunSummary run) throws IOException {
        if (isCut || run.isAborted) {
            return;
        }
        view.failures(run);
        if (!isQuick) {
            last = run;
        } else if (!isImpactTold && (!run.isSuccess() || !isAnyPutOff)) {
            RunSummary soFar = run.ofRound(Activities.now() - started, false);
            isImpactTold = true;
            isImpactRed = !run.isSuccess();
            events.impactedFinished(number, soFar);
            String passes = run.counts.total() == 0 ? "No test is impacted" : "Impacted tests pass";
            view.verdict(
                    isImpactRed ? View.Standing.FAILS_SO_FAR : View.Standing.PASSES_SO_FAR,
                    words(soFar, passes, "Impacted tests fail") + " Confirming with a full run.");
        }
    }

    private static String words(RunSummary run, String passes, String fails) {
        boolean testsFail = run.counts.failed() > 0 || run.problems.isEmpty();
        return (run.isSuccess() ? passes : testsFail ? fails : "The build fails")
                + (run.counts.total() == 0 ? "" : ": " + Words.counts(run.counts))
                + (run.counts.cached() == 0 ? "" : String.format(Locale.ROOT, ", %,d cached", run.counts.cached()))
                + ", " + Durations.text(run.millis) + ".";
    }

    @Override
    public synchronized void putOff(Execution execution) {
        isAnyPutOff = true;
    }

    @Override
    public synchronized void testStarted(Execution execution, TestCase test) throws IOException {
        if (!isCut && (isQuick || !told.containsKey(keyOf(execution, test)))) {
            events.testStarted(execution, test);
        }
    }

    @Override
    public synchronized void testFinished(Execution execution, TestResult result) throws IOException {
        List<String> key = keyOf(execution, result.test);
        Status before = isQuick ? told.put(key, result.status()) : told.remove(key);
        isLastResultNew = !isCut && (isQuick || before != result.status());
        if (isLastResultNew) {
            events.testFinished(execution, result);
            console.testFinished(execution, result);
            view.testFinished(result);
        }
    }

    private static List<String> keyOf(Execution execution, TestCase test) {
        return List.of(execution.group, execution.label, test.id);
    }

    @Override
    public synchronized void causeFound(Cause cause) throws IOException {
        if (isLastResultNew) {
            console.causeFound(cause);
        }
        if (cause.failures.size() == 1) {
            causes.add(cause);
            showFailures();
        }
    }

    @Override
    public synchronized void problem(BuildProblem problem) throws IOException {
        problems.add(problem);
        if (!isCut && said.add(problem.module + problem.place + problem.message)) {
            events.problem(problem);
            view.problem(problem);
            showFailures();
        }
    }

    /** The failures of the impacted tests stay on the screen until the second build has found them again. */
    private void showFailures() throws IOException {
        if (!isCut && !isImpactRed && causes.size() + problems.size() <= MAX_LIVE_CAUSES) {
            view.failures(RunSummary.of(causes, problems));
        }
    }

    @Override
    public synchronized void executionFinished(ExecutionSummary summary) throws IOException {
        if (!isCut && !isQuick) {
            events.executionFinished(summary);
            console.executionFinished(summary);
        }
    }

    /** Notices of what each build does as a matter of course would bury the verdicts. */
    @Override
    public synchronized void notice(Level level, String text) {
        if (text.startsWith("explain ") || (level != Level.INFO && said.add(text))) {
            console.notice(level, text);
        }
    }

    @Override
    public synchronized void logged(Level level, String text) {
        if (!isCut && level == Level.ERROR) {
            console.logged(level, text);
        }
    }

    @Override
    public synchronized void remark(Execution execution, String label, String text) {
        if (!isCut && said.add(execution.label + text)) {
            console.remark(execution, label, text);
        }
    }

    @Override
    public synchronized void stopped(Execution execution, String reason, List<String> stragglers) {
        if (!isCut) {
            console.stopped(execution, reason, stragglers);
        }
    }

    @Override
    public synchronized void retrying(Execution execution, TestCase test, Attempt failure) {
        console.retrying(execution, test, failure);
    }

    @Override
    public synchronized void printed(List<String> lines) {
        console.printed(lines);
    }

    @Override
    public synchronized void output(Execution execution, StandardStream stream, String text) {
        console.output(execution, stream, text);
    }
}
