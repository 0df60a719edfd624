package dev.rune.provider.batch;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.model.output.StandardStream;
import dev.rune.provider.surefire.Reflect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.testng.Reporter;

/**
 * Folds the attempts that a TestNG retry analyzer asks for into one test. TestNG reports each attempt but the last as a
 * skipped test, and starts the next on the same thread.
 */
public final class OwnRetries implements TestEvents {
    private final TestEvents events;
    private final BooleanSupplier willBeRetried;
    private final Map<Thread, Skip> awaitingRetry = new ConcurrentHashMap<>();
    /** Maps the id of each running retry to the test's first attempt. */
    private final Map<String, TestCase> firstAttempts = new ConcurrentHashMap<>();

    OwnRetries(TestEvents events, BooleanSupplier willBeRetried) {
        this.events = events;
        this.willBeRetried = willBeRetried;
    }

    public static TestEvents foldedInto(TestEvents events) {
        return Reflect.exists("org.testng.Reporter")
                ? new OwnRetries(events, () -> wasRetried(Reporter.getCurrentTestResult()))
                : events;
    }

    /** True if TestNG retries the test of this ITestResult. Only TestNG 7.0 and later can tell. */
    public static boolean wasRetried(@Nullable Object result) {
        return result != null
                && Reflect.has(result, "wasRetried")
                && Boolean.TRUE.equals(Reflect.call(result, "wasRetried"));
    }

    @Override
    public void testStarted(TestCase test, ReportName name) {
        Skip earlier = awaitingRetry.remove(Thread.currentThread());
        if (earlier != null
                && earlier.test.className.equals(test.className)
                && earlier.test.method.equals(test.method)) {
            firstAttempts.put(test.id, earlier.test);
        } else {
            release(earlier);
        }
        events.testStarted(firstAttempts.getOrDefault(test.id, test), name);
    }

    @Override
    public void testFinished(TestCase test, Attempt attempt) {
        TestCase first = firstAttempts.getOrDefault(test.id, test);
        firstAttempts.remove(test.id);
        if (attempt.outcome == Outcome.SKIPPED && !test.address.isContainer() && willBeRetried.getAsBoolean()) {
            release(awaitingRetry.put(Thread.currentThread(), new Skip(first, attempt)));
        } else {
            events.testFinished(first, attempt);
        }
    }

    /** Reports skips that still wait for a retry, since TestNG gives a retry up if the test's data provider fails. */
    @Override
    public void suiteFinished(String suite) {
        for (Map.Entry<Thread, Skip> waiting : new ArrayList<>(awaitingRetry.entrySet())) {
            if (waiting.getValue().test.suite.equals(suite)) {
                release(awaitingRetry.remove(waiting.getKey()));
            }
        }
        events.suiteFinished(suite);
    }

    @Override
    public void output(String suite, String testId, StandardStream stream, String text) {
        TestCase first = firstAttempts.get(testId);
        events.output(suite, first == null ? testId : first.id, stream, text);
    }

    @Override
    public void planned(List<TestCase> tests) {
        events.planned(tests);
    }

    @Override
    public void suiteStarted(String suite, ReportName name) {
        events.suiteStarted(suite, name);
    }

    @Override
    public void stepStarted(TestCase step) {
        events.stepStarted(step);
    }

    @Override
    public void stepFinished(TestCase step) {
        events.stepFinished(step);
    }

    private void release(@Nullable Skip skip) {
        if (skip != null) {
            events.testFinished(skip.test, skip.attempt);
        }
    }

    private static final class Skip {
        private final TestCase test;
        private final Attempt attempt;

        Skip(TestCase test, Attempt attempt) {
            this.test = test;
            this.attempt = attempt;
        }
    }
}
