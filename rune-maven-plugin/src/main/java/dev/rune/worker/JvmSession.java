package dev.rune.worker;

import static java.util.Objects.requireNonNull;

import dev.rune.dispatch.Suite;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Ledger;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.StandardStream;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.wire.JvmListener;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Maven's side of one test JVM. A JVM that does not reach its end marker is red, and what it was running is named. */
final class JvmSession implements JvmListener, Ledger.Listener {
    /** Hears how long a JVM that finished had run, and how much of that it had spent compiling. */
    interface Stopwatch {
        void jvmFinished(long runMillis, long jitMillis);
    }

    private final ExecutionRecord record;
    private final Function<ReportName, Suite> newSuite;
    private final Iterator<Batch> batches;
    private final boolean failuresAreRetried;
    private final Stopwatch stopwatch;
    private final Ledger ledger;
    private final JvmOutput output;
    private final Map<String, Suite> suites = new HashMap<>();
    private final Deque<String> openSuites = new ArrayDeque<>();
    private final Set<Suite> unwritten = new LinkedHashSet<>();
    private boolean finished;

    JvmSession(
            ExecutionRecord record,
            Function<ReportName, Suite> newSuite,
            Iterator<Batch> batches,
            boolean failuresAreRetried,
            OutputSpool spool,
            Stopwatch stopwatch) {
        this.record = record;
        this.newSuite = newSuite;
        this.batches = batches;
        this.failuresAreRetried = failuresAreRetried;
        this.stopwatch = stopwatch;
        ledger = new Ledger(failuresAreRetried, record.ids(), this);
        output = new JvmOutput(spool);
    }

    @Override
    public @Nullable Batch nextBatch() {
        return batches.hasNext() ? batches.next() : null;
    }

    @Override
    public void suiteStarted(String key, ReportName name) {
        Suite suite = newSuite.apply(name);
        suites.put(key, suite);
        openSuites.push(key);
        unwritten.add(suite);
        record.suites().add(suite);
    }

    @Override
    public void suiteFinished(String key) {
        Suite suite = close(key);
        // A failure that awaits its retry is not in the suite yet, and the report would look green.
        if (!failuresAreRetried) {
            unwritten.remove(suite);
            record.writeReports(suite);
        }
    }

    @Override
    public void testStarted(TestCase test, ReportName name) {
        output.testStarted(test);
        ledger.start(test, name);
    }

    @Override
    public void testFinished(TestCase test, Attempt attempt) {
        ledger.finish(test, attempt.withOutput(output.testFinished(test)));
    }

    @Override
    public void output(String suite, String testId, StandardStream stream, String text) {
        try {
            output.append(suite, testId, stream, text);
        } catch (IOException e) {
            record.fault("Cannot keep the tests' output: " + e);
        }
        record.output(stream, text);
    }

    @Override
    public void started(TestCase test) {
        record.started(test);
    }

    @Override
    public void decided(TestResult result) {
        Suite suite = suite(result.test().suite());
        suite.add(result);
        unwritten.add(suite);
        record.decided(result);
    }

    @Override
    public void batchFinished() {
        settle(Outcome.NOT_RUN, Problem.of("The test started, but its framework reported no result for it"));
    }

    @Override
    public void jvmFinished(long runMillis, long jitMillis) {
        finished = true;
        stopwatch.jvmFinished(runMillis, jitMillis);
    }

    @Override
    public void disconnected() {
        if (finished) {
            return;
        }
        String suite = openSuites.peek();
        if (!ledger.isAnyRunning() && suite != null) {
            String className = suite(suite).name().source();
            testStarted(
                    new TestCase(suite + "/crash", suite, className, TestCase.CLASS_LEVEL),
                    ReportName.of(className, ""));
        } else if (!ledger.isAnyRunning()) {
            record.fault("A test JVM ended before it had run all its tests.");
        }
        settle(Outcome.CRASHED, Problem.of("The JVM ended while this was running"));
    }

    private void settle(Outcome ofRunning, Problem why) {
        ledger.settle(ofRunning, why, output::ofRunning);
        List.copyOf(openSuites).forEach(this::close);
        unwritten.forEach(record::writeReports);
        unwritten.clear();
    }

    private Suite close(String key) {
        Suite suite = suite(key);
        openSuites.remove(key);
        output.suiteFinished(key);
        suite.took(System.currentTimeMillis() - suite.startedAt());
        return suite;
    }

    private Suite suite(String key) {
        return requireNonNull(suites.get(key), () -> "A test JVM reported to the unknown suite " + key);
    }
}
