package dev.rune.run.workload;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.UniqueIds;
import dev.rune.report.Dispatcher;
import dev.rune.report.Execution;
import dev.rune.report.Suite;
import dev.rune.report.files.SurefireReports;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.UnaryOperator;

/** Collects what the JVMs of one execution report, and passes it on. */
public final class ExecutionRecord {
    private final Execution execution;
    private final Dispatcher dispatcher;
    private final SurefireReports reports;
    private final UnaryOperator<TestResult> judge;
    private final Counts counts = new Counts();
    private final UniqueIds ids = new UniqueIds();
    private final Queue<Suite> suites = new ConcurrentLinkedQueue<>();
    private final Queue<TestResult> fatalResults = new ConcurrentLinkedQueue<>();
    private final Set<String> faults = new CopyOnWriteArraySet<>();

    /** The judge sees each result first, and adds what only the whole run knows of it. */
    public ExecutionRecord(
            Execution execution, Dispatcher dispatcher, SurefireReports reports, UnaryOperator<TestResult> judge) {
        this.execution = execution;
        this.dispatcher = dispatcher;
        this.reports = reports;
        this.judge = judge;
    }

    public List<Suite> suites() {
        return List.copyOf(suites);
    }

    public List<TestResult> results() {
        return suites.stream().flatMap(suite -> suite.results().stream()).collect(toList());
    }

    public synchronized Counts counts() {
        return Counts.sum(List.of(counts));
    }

    /** Returns the results of the tests that have crashed or timed out so far. */
    public List<TestResult> fatalResults() {
        return List.copyOf(fatalResults);
    }

    /** Returns the losses that no test's result shows. Any makes the execution red, whatever Maven was told to ignore. */
    public List<String> faults() {
        return List.copyOf(faults);
    }

    public void fault(String description) {
        faults.add(description);
    }

    /** Adds results that Surefire has reported itself. */
    public void addStock(List<Suite> stockSuites) {
        suites.addAll(stockSuites);
        for (Suite suite : stockSuites) {
            for (TestResult result : suite.results()) {
                dispatcher.testStarted(execution, result.test);
                decided(result);
            }
        }
    }

    public void addCached(Suite suite) {
        addStock(List.of(suite));
        writeReports(suite);
    }

    /** Fails a class for something that none of its tests did. */
    public void failClass(String className, Problem problem) {
        ReportName name = ReportName.of(className, "");
        TestCase test = started(
                new TestCase(className, className, className, TestCase.CLASS_LEVEL, Address.ofClass(className)));
        Suite suite = new Suite(name, 1, Map.of());
        add(suite);
        suite.add(decided(new TestResult(
                test, List.of(new Attempt(Outcome.FAILURE, 0, name, problem)), System.currentTimeMillis())));
        writeReports(suite);
    }

    /** Writes the reports that are still due. Call when the tests have ended, however they did. */
    public void finishReports() {
        try {
            reports.finish();
        } catch (IOException e) {
            fault(String.valueOf(e.getMessage()));
        }
    }

    void add(Suite suite) {
        suites.add(suite);
    }

    /** Returns the test with an id that is unique in the execution. */
    TestCase started(TestCase test) {
        TestCase unique = test.withId(ids.claim(test.id));
        dispatcher.testStarted(execution, unique);
        return unique;
    }

    void retrying(TestCase test, Attempt failure) {
        dispatcher.retrying(execution, test, failure);
    }

    /** Returns the result as it was reported. */
    TestResult decided(TestResult result) {
        TestResult judged = judge.apply(result);
        if (judged.decisive().outcome.isFatal()) {
            fatalResults.add(judged);
        }
        synchronized (this) {
            counts.add(judged);
        }
        dispatcher.testFinished(execution, judged);
        return judged;
    }

    /** Writes a suite's reports. A failure is recorded as a fault and not thrown, so that the other suites go on. */
    void writeReports(Suite suite) {
        try {
            reports.write(suite);
        } catch (IOException e) {
            fault(String.valueOf(e.getMessage()));
        }
    }
}
