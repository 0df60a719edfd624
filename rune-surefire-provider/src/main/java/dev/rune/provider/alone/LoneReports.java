package dev.rune.provider.alone;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import dev.rune.cache.StoredSuite;
import dev.rune.model.Attempt;
import dev.rune.model.ReportName;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.UniqueIds;
import dev.rune.model.output.HeldOutput;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Activities;
import dev.rune.provider.surefire.SurefireParameters;
import dev.rune.provider.surefire.SurefireReporter;
import dev.rune.retry.Retries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reports each test to Surefire only once its verdict is known, so that Surefire can't clear a failure by name. */
final class LoneReports implements Retries.Listener {
    private static final int MAX_HELD_CHARS = 1 << 20;

    private final SurefireReporter surefire;
    private final LoneCache cache;
    private final boolean retries;
    private final boolean failOnFlaky;
    /** Without rerunFailingTestsCount, Surefire takes a failure and a pass of one test for a failure. */
    private final boolean surefireKnowsFlakes;

    private final Map<String, Long> openSince = new LinkedHashMap<>();
    private final Map<String, Long> millisOfWaiting = new HashMap<>();
    private final Map<String, HeldOutput> outputs = new HashMap<>();
    private final UniqueIds names = new UniqueIds();

    LoneReports(SurefireParameters parameters, boolean retries, boolean failOnFlaky) {
        surefire = new SurefireReporter(parameters);
        surefireKnowsFlakes = parameters.rerunCount() > 0;
        this.retries = retries;
        cache = new LoneCache(parameters, this::say);
        this.failOnFlaky = failOnFlaky;
    }

    /** Reports the results of a cache hit. Returns false on a miss, when the tests have to run. */
    boolean reportFromCache(@Nullable Object assigned) {
        Optional<List<StoredSuite>> hit = cache.restore(assigned);
        for (StoredSuite suite : hit.orElse(Collections.emptyList())) {
            String key = suite.results.isEmpty() ? "" : suite.results.get(0).test.suite;
            say("cached  " + suite.name.source);
            surefire.suiteStarted(key, suite.name);
            for (TestResult result : suite.results) {
                surefire.testStarted(result.test, result.first().reportName);
                finish(result.test, result.first().reportName, result.first());
            }
            surefire.suiteFinished(key, suite.millis);
        }
        return hit.isPresent();
    }

    /** Notes that no test was cut short or left out. */
    void completed() {
        cache.completed();
    }

    void say(String line) {
        surefire.output("", StandardStream.ERR, line + System.lineSeparator());
    }

    void suiteStarted(String suite, ReportName name) {
        if (openSince.putIfAbsent(suite, Activities.now()) == null) {
            surefire.suiteStarted(suite, name);
            cache.suiteStarted(suite, name);
        }
    }

    void suiteFinished(String suite, boolean awaitsRetries) {
        long millis = Activities.now() - requireNonNull(openSince.get(suite));
        if (awaitsRetries) {
            millisOfWaiting.put(suite, millis);
        } else {
            openSince.remove(suite);
            surefire.suiteFinished(suite, millisOfWaiting.getOrDefault(suite, millis));
            cache.suiteFinished(suite, millis);
        }
    }

    void testStarted(TestCase test, ReportName name) {
        if (holdsOutput()) {
            outputs.put(test.id, new HeldOutput(MAX_HELD_CHARS));
        } else {
            surefire.testStarted(test, name);
        }
    }

    void output(String suite, String testId, StandardStream stream, String text) {
        HeldOutput held = outputs.get(testId);
        if (held != null) {
            held.append(stream, text);
        } else {
            surefire.output(suite, stream, text);
        }
    }

    Attempt withOutput(TestCase test, Attempt attempt) {
        HeldOutput held = outputs.remove(test.id);
        // Without the extension the reports are the only record, so an unlisted test gets a name in them.
        Attempt listed = attempt.reportName.isListed()
                ? attempt
                : new Attempt(attempt.outcome, 0, ReportName.of(test.className, test.name), attempt.problem);
        return held == null ? listed : listed.withOutput(held);
    }

    void close() {
        new ArrayList<>(openSince.keySet()).forEach(suite -> suiteFinished(suite, false));
    }

    @Override
    public void retrying(TestCase test, Attempt failure) {}

    @Override
    public TestCase found(TestCase test) {
        return test;
    }

    @Override
    public void suspect(TestResult result, Supplier<List<TestCase>> ranBefore) {
        decided(result);
    }

    @Override
    public void decided(TestResult result) {
        TestCase test = result.test;
        suiteStarted(test.suite, ReportName.of(test.className, ""));
        cache.decided(result);
        boolean flaky = result.status() == Status.FLAKY;
        if (flaky) {
            say("flaky   " + test.fullName() + "  passed on attempt " + result.attempts.size());
        }
        List<Attempt> shown = new ArrayList<>(result.attempts);
        ReportName name = surefireKnowsFlakes ? distinct(result.first().reportName) : result.first().reportName;
        if (!surefireKnowsFlakes || failOnFlaky) {
            shown = singletonList(flaky && !failOnFlaky ? result.last() : result.decisive());
        } else if (result.status().isRed()) {
            shown.removeIf(attempt -> !attempt.outcome.isRed());
        }
        for (Attempt attempt : shown) {
            if (holdsOutput()) {
                surefire.testStarted(test, name);
            }
            finish(test, name, attempt);
        }
    }

    private void finish(TestCase test, ReportName name, Attempt attempt) {
        for (StandardStream stream : StandardStream.values()) {
            try {
                attempt.output.copyTo(
                        text -> surefire.output(test.suite, stream, text), EnumSet.of(stream), Long.MAX_VALUE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        surefire.testFinished(test, new Attempt(attempt.outcome, attempt.millis, name, attempt.problem));
    }

    private boolean holdsOutput() {
        return retries || cache.isRecording();
    }

    /** Makes a name unique, as with reruns on, Surefire lets a pass clear its namesakes and its class's nameless failures. */
    private ReportName distinct(ReportName given) {
        String prefix = given.source + "#";
        String name = names.claim(prefix + (given.name.isEmpty() ? TestCase.CLASS_LEVEL : given.name))
                .substring(prefix.length());
        return name.equals(given.name) ? given : ReportName.of(given.source, name);
    }
}
