package dev.rune.worker;

import dev.rune.console.Words;
import dev.rune.dispatch.Dispatcher;
import dev.rune.dispatch.Execution;
import dev.rune.dispatch.Suite;
import dev.rune.model.Counts;
import dev.rune.model.Ledger;
import dev.rune.model.StandardStream;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.UniqueIds;
import dev.rune.report.SurefireReports;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Collects what the JVMs of one execution report, and passes it on. */
final class ExecutionRecord implements Ledger.Listener {
    private final Execution execution;
    private final Dispatcher dispatcher;
    private final SurefireReports reports;
    private final UniqueIds ids = new UniqueIds();
    private final List<Suite> suites = new CopyOnWriteArrayList<>();
    private final List<String> crashes = new CopyOnWriteArrayList<>();
    private final List<String> faults = new CopyOnWriteArrayList<>();

    ExecutionRecord(Execution execution, Dispatcher dispatcher, SurefireReports reports) {
        this.execution = execution;
        this.dispatcher = dispatcher;
        this.reports = reports;
    }

    UniqueIds ids() {
        return ids;
    }

    List<Suite> suites() {
        return suites;
    }

    Counts counts() {
        return dispatcher.counts(execution);
    }

    /** The tests that were running when their JVM ended. */
    List<String> crashes() {
        return crashes;
    }

    /** Whatever else was lost. Any entry makes the execution red, whatever Maven was told to ignore. */
    List<String> faults() {
        return faults;
    }

    void fault(String description) {
        if (!faults.contains(description)) {
            faults.add(description);
        }
    }

    void output(StandardStream stream, String text) {
        dispatcher.output(execution, stream, text);
    }

    @Override
    public void started(TestCase test) {
        dispatcher.testStarted(execution, test);
    }

    @Override
    public void decided(TestResult result) {
        if (result.status() == Status.CRASHED) {
            crashes.add(Words.fullName(result.test()));
        }
        dispatcher.testFinished(execution, result);
    }

    /** The other suites still run and are reported if this one can't be. */
    void writeReports(Suite suite) {
        try {
            reports.write(suite);
        } catch (IOException e) {
            fault(String.valueOf(e.getMessage()));
        }
    }

    /** Adds results that Surefire has reported itself. */
    void addStock(List<Suite> stockSuites) {
        suites.addAll(stockSuites);
        for (Suite suite : stockSuites) {
            for (TestResult result : suite.results()) {
                started(result.test());
                decided(result);
            }
        }
    }
}
