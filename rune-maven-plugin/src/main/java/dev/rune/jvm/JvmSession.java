package dev.rune.jvm;

import dev.rune.jvm.control.Stop;
import dev.rune.jvm.output.JvmOutput;
import dev.rune.jvm.process.JvmProcess;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Leak;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Activities;
import dev.rune.progress.Activity;
import dev.rune.progress.Stacks;
import dev.rune.progress.Stragglers;
import dev.rune.wire.Death;
import dev.rune.wire.JvmIdentity;
import dev.rune.wire.JvmListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Maven's side of one test JVM. It keeps the JVM's deadlines, and names what was running if the JVM ends early. */
final class JvmSession implements JvmListener {
    private static final Pattern EXHAUSTED = Pattern.compile("heap space|GC overhead|Metaspace|class space");

    private final JvmGroup group;
    private final Supervisor supervisor;
    private final Limits limits;
    private final Job job;
    private final JvmIdentity jvm;
    private final Runnable askForStacks;
    private final JvmProcess process;
    private final Termination termination;
    private final JvmOutput output;
    private final Activities activities = new Activities();
    private final Set<String> openSuites = new LinkedHashSet<>();
    private final Set<String> namedAsSlow = new HashSet<>();
    private final List<Consumer<Stacks>> awaitingStacks = new ArrayList<>();
    private final long started = Activities.now();
    private @Nullable Ending ending;
    private boolean fresh = true;
    private boolean finished;
    private boolean stoppedByRune;
    private boolean disconnected;

    JvmSession(JvmGroup group, Job job, JvmIdentity jvm, Runnable askForStacks) {
        this.group = group;
        this.job = job;
        this.jvm = jvm;
        this.askForStacks = askForStacks;
        supervisor = group.supervisor;
        limits = group.setup.limits;
        output = new JvmOutput(group.setup.spool);
        process = new JvmProcess(jvm.pid);
        termination = new Termination(process);
        job.jvmStarted(jvm);
    }

    synchronized void tick() {
        if (disconnected) {
            return;
        }
        long now = Activities.now();
        if (limits.life > 0 && now - started >= limits.life) {
            supervisor.stopAll(
                    new Stop(Outcome.TIMED_OUT, Stragglers.runTimedOut(limits.life, "forkedProcessTimeoutInSeconds")));
        }
        if (mayGoOn() && !finished) {
            checkTests(now);
        }
        termination.tick();
    }

    int forkNumber() {
        return jvm.forkNumber;
    }

    synchronized void nativeOutput(String text) {
        supervisor.output(StandardStream.OUT, text, finished);
        job.outputGrew(output.appendNative(text));
    }

    @Override
    public synchronized boolean mayGoOn() {
        Stop stop = supervisor.stop();
        if (stop != null) {
            end(Ending.ofStop(stop, activities.current()), true);
        }
        return ending == null;
    }

    @Override
    public synchronized @Nullable Batch nextBatch() {
        Batch batch = supervisor.stop() == null && ending == null ? job.nextBatch(fresh) : null;
        fresh = false;
        if (batch == null) {
            group.remember(process.descendants());
        }
        return batch;
    }

    @Override
    public synchronized @Nullable Batch nextReruns() {
        return mayGoOn() ? job.nextReruns() : null;
    }

    @Override
    public synchronized void surveyed(Survey survey) {
        job.surveyed(survey);
    }

    @Override
    public synchronized void planned(List<TestCase> tests) {
        job.planned(tests);
    }

    @Override
    public synchronized void suiteStarted(String suite, ReportName name) {
        if (ending == null) {
            openSuites.add(suite);
            job.suiteStarted(suite, name);
        }
    }

    @Override
    public synchronized void suiteFinished(String suite) {
        if (ending == null) {
            closeSuite(suite);
        }
    }

    @Override
    public synchronized void stepStarted(TestCase step) {
        activities.stepStarted(step, Activities.now());
    }

    @Override
    public synchronized void stepFinished(TestCase step) {
        activities.finished(step, Activities.now());
        if (ending == null && step.address.isContainer()) {
            job.containerFinished(step.address);
        }
    }

    @Override
    public synchronized void testStarted(TestCase test, ReportName name) {
        if (ending == null) {
            activities.testStarted(test, name, Activities.now());
            output.testStarted(test);
            job.testStarted(test);
        }
    }

    @Override
    public synchronized void testFinished(TestCase test, Attempt attempt) {
        if (ending != null) {
            return;
        }
        activities.finished(test, Activities.now());
        Problem problem = attempt.problem;
        // JUnit 4 and TestNG go on after running out of memory, in a JVM that can't be trusted.
        if (attempt.outcome.isRed()
                && problem.type.equals(OutOfMemoryError.class.getName())
                && EXHAUSTED.matcher(problem.message()).find()) {
            report(test, attempt.with(Outcome.CRASHED, problem.withMessage(nameOf(problem) + logs())));
            end(new Ending(Outcome.CRASHED, problem, List.of(), activities.current()), false);
        } else {
            report(test, attempt);
        }
    }

    @Override
    public synchronized void output(String suite, String testId, StandardStream stream, String text) {
        output.append(suite, testId, stream, text);
        supervisor.output(stream, text, suite.isEmpty() && testId.isEmpty());
    }

    @Override
    public synchronized void stacks(Stacks stacks) {
        awaitingStacks.forEach(taker -> taker.accept(stacks));
        awaitingStacks.clear();
        if (ending != null) {
            ending.addStacks(stacks);
            termination.stacksArrived();
        }
    }

    @Override
    public synchronized void dying(Death death, Problem problem) {
        if (ending == null) {
            ending = Ending.ofCrash(problem.withMessage(nameOf(problem)), activities.current());
            group.remember(process.descendants());
            termination.killAfter(limits.exit);
            if (death == Death.SIGNAL) {
                askForStacks.run();
                group.signalled(problem.message());
            }
        }
    }

    @Override
    public void threadLeaked(Leak leak) {
        supervisor.leaked(leak);
    }

    @Override
    public void processesAppeared(String className, List<String> pids) {
        group.attribute(pids, className);
    }

    @Override
    public synchronized void batchFinished() {
        if (ending == null) {
            for (Activity test : activities.clear()) {
                report(test.test, test.endedBy(Outcome.NOT_RUN, Stragglers.NO_RESULT, Activities.now()));
            }
            List.copyOf(openSuites).forEach(this::closeSuite);
            job.batchFinished();
        }
    }

    @Override
    public synchronized void jvmFinished() {
        finished = true;
        termination.killAfter(limits.exit);
    }

    @Override
    public void disconnected() {
        try {
            settle();
        } finally {
            group.jvmEnded(
                    this, process, ending == null || ending.running.size() != 1 ? "" : ending.running.get(0).className);
        }
    }

    private synchronized void settle() {
        disconnected = true;
        if (ending == null && finished) {
            if (termination.hasKilled()) {
                group.exitWasForced();
            }
            return;
        }
        Ending end = ending != null
                ? ending
                : Ending.ofCrash(Problem.of("The JVM ended while this was running"), activities.current());
        ending = end;
        String logs = logs();
        end.culprits.forEach(culprit -> report(culprit.test, end.attemptOf(culprit, logs)));
        if (end.culprits.isEmpty() && !stoppedByRune) {
            supervisor.fault("A test JVM ended before it had run all its tests, and outside any: "
                    + end.describe(logs).replace(" while this was running", ""));
        }
        List.copyOf(openSuites).forEach(this::closeSuite);
        job.jvmLost(end.running);
        group.jvmLost(stoppedByRune);
    }

    private void checkTests(long now) {
        List<Activity> late = limits.test > 0 ? activities.overdue(limits.test, now) : List.of();
        if (!late.isEmpty()) {
            end(
                    new Ending(
                            Outcome.TIMED_OUT,
                            Problem.of(Stragglers.testTimedOut(limits.test)),
                            late,
                            activities.current()),
                    true);
        } else if (limits.slow > 0) {
            for (Activity slow : activities.overdue(limits.slow, now)) {
                if (namedAsSlow.add(slow.test.id)) {
                    awaitingStacks.add(supervisor.slow(slow.test, limits.slow));
                    askForStacks.run();
                }
            }
        }
    }

    private void end(Ending why, boolean withStacks) {
        boolean asks = ending == null && withStacks && !why.culprits.isEmpty();
        if (ending == null) {
            ending = why;
            stoppedByRune = true;
            group.remember(process.descendants());
        }
        if (asks) {
            askForStacks.run();
        }
        termination.begin(asks);
    }

    private void report(TestCase test, Attempt attempt) {
        if (attempt.outcome.isFatal()) {
            group.blame(test);
        }
        job.testFinished(test, output.testFinished(test, attempt));
    }

    private void closeSuite(String suite) {
        openSuites.remove(suite);
        output.suiteFinished(suite);
        job.suiteFinished(suite);
    }

    private String logs() {
        return CrashLogs.of(jvm, group.setup.argLine, System.currentTimeMillis() - (Activities.now() - started));
    }

    /** Words a problem with its type and root cause, as a crash's line on the console shows only the message. */
    private static String nameOf(Problem problem) {
        String type = problem.simpleType();
        String rootCause = problem.trace()
                .lines()
                .filter(line -> line.startsWith("Caused by: "))
                .reduce((outer, inner) -> inner)
                .orElse("");
        return type.isEmpty() ? problem.message() : (type + ": " + problem.message() + "\n" + rootCause).strip();
    }
}
