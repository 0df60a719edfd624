package dev.rune.provider.classic;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.model.output.StandardStream;
import dev.rune.provider.batch.OutputRouter;
import dev.rune.provider.surefire.Report;
import dev.rune.provider.surefire.ReportHandler;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the calls on one of Surefire's listeners into events. Such a listener has one set open at a time. */
final class ClassicReports implements ReportHandler {
    private final ClassicRunner runner;
    private final TestEvents events;
    private final OutputRouter router;
    private final List<Running> running = new ArrayList<>();
    private final Deque<Running> sets = new ArrayDeque<>();
    private boolean anyFailure;

    ClassicReports(ClassicRunner runner) {
        this.runner = runner;
        events = runner.events;
        router = runner.router;
    }

    @Override
    public void output(StandardStream stream, String text) {
        router.write(stream, text);
    }

    @Override
    public void report(Report report) {
        // setFailed may run reruns, so it is called outside the lock.
        if (take(report)) {
            runner.setFailed();
        }
    }

    /** Returns true at the end of a set in which something failed. */
    private synchronized boolean take(Report report) {
        switch (report.kind) {
            case SET_STARTED:
                startSet(report.name);
                break;
            case SET_FINISHED:
                finishSet();
                boolean failed = anyFailure;
                anyFailure = false;
                return failed;
            case TEST_STARTED:
                Running started = start(report.name, true);
                running.add(started);
                events.testStarted(started.test, report.name);
                break;
            case TEST_FINISHED:
                anyFailure |= report.outcome.isRed();
                finish(report);
                break;
        }
        return false;
    }

    private void startSet(ReportName name) {
        String suite = runner.ids.claim("suite " + name.source);
        sets.push(new Running(new TestCase("", suite, name.source, "", Address.NONE), name, router.open(suite, "")));
        events.suiteStarted(suite, name);
        runner.setStarted(suite, name.source);
    }

    private void finishSet() {
        Running set = sets.poll();
        if (set != null) {
            set.owner.close();
            runner.setFinished(set.test.suite, set.name.source);
            events.suiteFinished(set.test.suite);
        }
    }

    private Running start(ReportName name, boolean starting) {
        if (sets.isEmpty()) {
            startSet(ReportName.of(name.source, ""));
        }
        String suite = sets.element().test.suite;
        String method = shortName(name);
        Address address = runner.address(sets.element().name.source, name.source, method, starting);
        TestCase test = new TestCase(
                runner.ids.claim(name.source + "#" + method),
                suite,
                name.source,
                name.source,
                method,
                runner.method(method, address),
                address);
        return new Running(test, name, router.open(suite, test.id));
    }

    private void finish(Report report) {
        Running started = takeRunning(report.name);
        Running finished = started != null ? started : start(report.name, false);
        TestCase test = finished.test;
        long millis = report.millisOr(finished.owner.close());

        events.testFinished(test, new Attempt(report.outcome, millis, report.name, report.problem(test.className)));
    }

    /**
     * Finds the started test that a result belongs to. TestNG prints the arguments into the name, and a test may change
     * them, so if no name matches in full, the same method on the same thread is taken.
     */
    private @Nullable Running takeRunning(ReportName finished) {
        String name = shortName(finished);
        Running best = null;
        int bestScore = 0;
        for (Running candidate : running) {
            boolean sameName = candidate.test.name.equals(name);
            boolean sameThread = candidate.thread == Thread.currentThread();
            boolean sameClass = candidate.name.source.equals(finished.source);
            int score = (sameThread ? 1 : 0) + (sameName ? 2 : 0);
            if (sameClass
                    && score > bestScore
                    && (sameName || method(candidate.test.name).equals(method(name)))) {
                best = candidate;
                bestScore = score;
            }
        }
        running.remove(best);
        return best;
    }

    private static String method(String name) {
        int arguments = name.indexOf('[');
        return arguments < 0 ? name : name.substring(0, arguments);
    }

    /** Drops TestNG's invocation count, as in {@code adds[1, 2](3)}, which differs between start and result. */
    private static String shortName(ReportName name) {
        String whole = name.name;
        if (whole.isEmpty() || whole.equals(name.source)) {
            return TestCase.CLASS_LEVEL;
        }
        int count = whole.lastIndexOf("](");
        return count > 0 && whole.endsWith(")") ? whole.substring(0, count + 1) : whole;
    }

    private static final class Running {
        private final TestCase test;
        private final ReportName name;
        private final OutputRouter.Owner owner;
        private final Thread thread = Thread.currentThread();

        Running(TestCase test, ReportName name, OutputRouter.Owner owner) {
            this.test = test;
            this.name = name;
            this.owner = owner;
        }
    }
}
