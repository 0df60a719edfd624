package dev.rune.provider.surefire;

import static java.util.Objects.requireNonNull;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.output.StandardStream;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Reports tests to Surefire's listener in a project without the extension. That listener understands one set of tests
 * at a time, so the oldest open suite is reported as it runs and the others wait their turn.
 */
public final class SurefireReporter {
    private final SurefireParameters surefire;
    private final Object listener;
    private final ReportEntries entries;
    private final Map<String, Turn> turns = new LinkedHashMap<>();

    public SurefireReporter(SurefireParameters surefire) {
        this.surefire = surefire;
        listener = surefire.newListener();
        entries = new ReportEntries(surefire);
    }

    public synchronized void suiteStarted(String suite, ReportName name) {
        turns.put(suite, new Turn(name));
        tell(suite, "testSetStarting", entries.ofSet(name, null));
    }

    public synchronized void suiteFinished(String suite, long millis) {
        Turn finished = requireNonNull(turns.get(suite));
        finished.complete = true;
        tell(suite, "testSetCompleted", entries.ofSet(finished.name, millis));
    }

    public synchronized void testStarted(TestCase test, ReportName name) {
        tell(test.suite, "testStarting", entries.ofTest(name, null));
    }

    public synchronized void testFinished(TestCase test, Attempt attempt) {
        tell(test.suite, callFor(attempt.outcome), entries.ofTest(attempt.reportName, attempt));
    }

    public synchronized void output(String suite, StandardStream stream, String text) {
        boolean stdout = stream == StandardStream.OUT;
        int parameters =
                Reflect.methods(listener.getClass(), "writeTestOutput").get(0).getParameterCount();
        if (parameters == 4) {
            byte[] bytes = text.getBytes(Charset.defaultCharset());
            tell(suite, "writeTestOutput", bytes, 0, bytes.length, stdout);
        } else if (parameters == 3) {
            tell(suite, "writeTestOutput", text, false, stdout);
        } else {
            Class<?> entry = surefire.apiClass("report.TestOutputReportEntry");
            Object created = Reflect.create(
                    Reflect.constructor(entry, String.class, 5), text, stdout, false, entries.runMode(), 0L);
            tell(suite, "writeTestOutput", created);
        }
    }

    private static String callFor(Outcome outcome) {
        switch (outcome) {
            case PASSED:
                return "testSucceeded";
            case SKIPPED:
                return "testSkipped";
            case FAILURE:
                return "testFailed";
            default:
                return "testError";
        }
    }

    private void tell(String suite, String call, Object... arguments) {
        Turn turn = turns.get(suite);
        if (turn == null) {
            Reflect.call(listener, call, arguments);
            return;
        }
        turn.calls.add(() -> Reflect.call(listener, call, arguments));
        for (Iterator<Turn> oldestFirst = turns.values().iterator(); oldestFirst.hasNext(); oldestFirst.remove()) {
            Turn oldest = oldestFirst.next();
            while (!oldest.calls.isEmpty()) {
                oldest.calls.remove().run();
            }
            if (!oldest.complete) {
                return;
            }
        }
    }

    private static final class Turn {
        private final ReportName name;

        private final Deque<Runnable> calls = new ArrayDeque<>();
        private boolean complete;

        Turn(ReportName name) {
            this.name = name;
        }
    }
}
