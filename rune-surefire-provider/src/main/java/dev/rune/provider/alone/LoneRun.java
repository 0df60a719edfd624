package dev.rune.provider.alone;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.model.output.StandardStream;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.progress.Activity;
import dev.rune.progress.Debugger;
import dev.rune.progress.Plan;
import dev.rune.progress.Stacks;
import dev.rune.progress.Stragglers;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.surefire.SurefireParameters;
import dev.rune.provider.watch.ExitWatch;
import dev.rune.retry.FailureBudget;
import dev.rune.retry.Retries;
import dev.rune.retry.RetryBatch;
import dev.rune.retry.RetryRules;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.ClassState;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs retries and deadlines without the extension. Both are kept inside the test JVM, so a timeout ends the run. */
public final class LoneRun implements TestEvents {
    private static final long POLL_MILLIS = 100;

    private final OptionValues options;
    private final LoneReports reports;
    private final Retries retries;
    private final Activities activities = new Activities();
    private final Plan plan = new Plan();
    private final long started = Activities.now();
    private @Nullable RetryBatch again;
    private int finishedTests;
    private boolean ended;

    private LoneRun(SurefireParameters surefire, boolean debugged) {
        options = surefire.options();
        Optional<Integer> own = options.get(Options.RETRIES);
        int allowed = own.isPresent() && debugged ? 0 : own.orElse(surefire.rerunCount());
        reports = new LoneReports(surefire, allowed > 0, options.get(Options.FAIL_ON_FLAKY));
        ClassFiles files = new ClassFiles(surefire.testLoader());
        retries = new Retries(
                own.isPresent()
                        ? RetryRules.own(allowed, false, name -> ClassState.sharesState(files, name))
                        : RetryRules.surefires(allowed, version -> true, false),
                own.isPresent() || options.isChanged(Options.MAX_FAILURES)
                        ? new FailureBudget(options.get(Options.MAX_FAILURES), reports::say)
                        : FailureBudget.unlimited(),
                reports);
    }

    public static void run(
            SurefireParameters surefire, @Nullable Object assigned, Function<TestEvents, BatchRunner> runners) {
        boolean debugged = Debugger.awaitedBy(
                        String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments()))
                || System.getProperty("maven.surefire.debug") != null
                || System.getProperty("maven.failsafe.debug") != null;
        LoneRun run = new LoneRun(surefire, debugged);
        if (!debugged) {
            if (run.reports.reportFromCache(assigned)) {
                return;
            }
            run.startWatchdog();
        }
        try (ExitWatch exits =
                new ExitWatch((death, problem) -> run.end(run.running(), Outcome.CRASHED, test -> problem))) {
            try (BatchRunner runner = runners.apply(run)) {
                for (Batch batch = Batch.ASSIGNED; batch != null; batch = run.nextRetries()) {
                    runner.run(batch);
                }
            } catch (RuntimeException | Error e) {
                exits.thrown(e);
                throw e;
            }
        }
        run.complete();
    }

    @Override
    public synchronized void planned(List<TestCase> tests) {
        plan.add(tests);
    }

    @Override
    public synchronized void suiteStarted(String suite, ReportName name) {
        if (!ended && again == null) {
            reports.suiteStarted(suite, name);
        }
    }

    @Override
    public synchronized void suiteFinished(String suite) {
        if (!ended && again == null) {
            reports.suiteFinished(suite, retries.holdsTestOf(suite));
        }
    }

    @Override
    public synchronized void stepStarted(TestCase step) {
        activities.stepStarted(step, Activities.now());
    }

    @Override
    public synchronized void stepFinished(TestCase step) {
        activities.finished(step, Activities.now());
        plan.finished(step.address);
    }

    @Override
    public synchronized void testStarted(TestCase test, ReportName name) {
        activities.testStarted(test, name, Activities.now());
        if (!ended) {
            reports.testStarted(test, name);
        }
    }

    @Override
    public synchronized void testFinished(TestCase test, Attempt attempt) {
        activities.finished(test, Activities.now());
        plan.finished(test.address);
        if (!ended && again != null) {
            again.add(test, reports.withOutput(test, attempt));
        } else if (!ended) {
            finishedTests++;
            retries.add(test, reports.withOutput(test, attempt));
        }
    }

    @Override
    public synchronized void output(String suite, String testId, StandardStream stream, String text) {
        reports.output(suite, testId, stream, text);
    }

    private synchronized @Nullable Batch nextRetries() {
        if (again != null) {
            retries.finish(again, true);
        }
        again = retries.nextRetries(false);
        return again == null ? null : again.batch;
    }

    private synchronized void complete() {
        if (!ended) {
            end(running(), Outcome.NOT_RUN, test -> Stragglers.NO_RESULT);
            reports.completed();
        }
    }

    private synchronized List<Activity> running() {
        return activities.current();
    }

    private synchronized void end(List<Activity> culprits, Outcome outcome, Function<TestCase, Problem> problem) {
        if (ended) {
            return;
        }
        for (Activity culprit : culprits) {
            testFinished(culprit.test, culprit.endedBy(outcome, problem.apply(culprit.test), Activities.now()));
        }
        ended = true;
        if (again != null) {
            retries.finish(again, false);
        }
        retries.settle();
        reports.close();
    }

    private void startWatchdog() {
        long runLimit = options.get(Options.TIMEOUT);
        long testLimit = options.get(Options.TEST_TIMEOUT);
        if (runLimit > 0 || testLimit > 0) {
            new Timer("rune-watchdog", true)
                    .schedule(
                            new TimerTask() {
                                @Override
                                public void run() {
                                    if (stopIfLate(runLimit, testLimit)) {
                                        ExitWatch.endJvm();
                                    }
                                }
                            },
                            POLL_MILLIS,
                            POLL_MILLIS);
        }
    }

    private synchronized boolean stopIfLate(long runLimit, long testLimit) {
        long now = Activities.now();
        boolean runIsLate = runLimit > 0 && now - started >= runLimit;
        List<Activity> late =
                runIsLate ? activities.current() : testLimit > 0 ? activities.overdue(testLimit, now) : emptyList();
        if (ended || (!runIsLate && late.isEmpty())) {
            return false;
        }
        String reason =
                runIsLate ? Stragglers.runTimedOut(runLimit, Options.TIMEOUT.name) : Stragglers.testTimedOut(testLimit);
        List<TestCase> running =
                activities.current().stream().map(activity -> activity.test).collect(toList());
        List<TestCase> notStarted = plan.notStarted(running);
        String stragglers = reason + ". "
                + String.join(System.lineSeparator(), Stragglers.lines(finishedTests, running, notStarted));
        Stacks stacks = Stacks.ofThisJvm();
        end(late, Outcome.TIMED_OUT, test -> stacks.problem(test, Stragglers.TIMEOUT_TYPE, reason));
        reports.say(stragglers);
        return true;
    }
}
