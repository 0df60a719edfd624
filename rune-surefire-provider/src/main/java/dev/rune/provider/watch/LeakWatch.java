package dev.rune.provider.watch;

import dev.rune.agent.Tracing;
import dev.rune.model.Attempt;
import dev.rune.model.Leak;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Activities;
import dev.rune.tuning.TimedTests;
import dev.rune.wire.JvmChannel;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Notes after which class each thread and process appeared. It forwards all events, and also informs the JIT tuning and the tracer. */
public final class LeakWatch implements TestEvents {
    /** Threads that libraries share between tests by design, and end by themselves or in a shutdown hook. */
    private static final String SHARED_THREADS =
            "main|DestroyJavaVM|AWT-.*|JavaFX.*|QuantumRenderer.*|InvokeLaterDispatcher|RMI .*"
                    + "|ForkJoinPool.*|surefire.*|TestNG.*|junit-.*|Time-limited test|testcontainers.*|ducttape.*|docker-java.*"
                    + "|OkHttp.*|Okio.*|globalEventExecutor.*|threadDeathWatcher.*|awaitility.*|Rx.*|reactor-.*"
                    // A context that Spring's test support keeps for later classes has these threads.
                    + "|Catalina-utility.*|container-\\d+|(scheduling|task|server)-?\\d*|.*Scheduler_(Worker-\\d+|QuartzSchedulerThread)";
    /** Threads get this long to end, because a pool that the last test has just shut down needs a moment. */
    private static final long GRACE_MILLIS = 200;

    private final JvmChannel channel;
    private final TimedTests timed;
    private final Set<Thread> inherited = new HashSet<>(Arrays.asList(liveThreads()));
    private final Map<Thread, String> classOfThread = new WeakHashMap<>();
    private final Set<String> classes = new HashSet<>();
    private final Set<String> knownPids = new HashSet<>();
    private final @Nullable Tracing tracing = Tracing.ofThisJvm().orElse(null);
    private String currentClass = "";

    public LeakWatch(JvmChannel channel, TimedTests timed) {
        this.timed = timed;
        this.channel = channel;
    }

    /** Reports the threads that would keep an ordinary JVM alive. Maven looks for processes once this JVM has ended. */
    public synchronized void finish() {
        sample();
        long deadline = Activities.now() + GRACE_MILLIS;
        for (Thread thread : new ArrayList<>(classOfThread.keySet())) {
            if (thread.isAlive() && !thread.getName().matches(SHARED_THREADS) && outlives(thread, deadline)) {
                channel.threadLeaked(new Leak(culprit(thread), "the thread \"" + thread.getName() + "\""));
            }
        }
    }

    @Override
    public void stepStarted(TestCase step) {
        enter(step);
        channel.stepStarted(step);
        trace(true, false, step);
    }

    @Override
    public void testStarted(TestCase test, ReportName name) {
        enter(test);
        channel.testStarted(test, name);
        trace(true, true, test);
    }

    @Override
    public void planned(List<TestCase> tests) {
        channel.planned(tests);
    }

    @Override
    public void suiteStarted(String suite, ReportName name) {
        channel.suiteStarted(suite, name);
    }

    @Override
    public void suiteFinished(String suite) {
        channel.suiteFinished(suite);
    }

    @Override
    public void stepFinished(TestCase step) {
        trace(false, false, step);
        timed.finished(step);
        channel.stepFinished(step);
    }

    @Override
    public void testFinished(TestCase test, Attempt attempt) {
        trace(false, true, test);
        timed.finished(test);
        channel.testFinished(test, attempt);
    }

    @Override
    public void output(String suite, String testId, StandardStream stream, String text) {
        channel.output(suite, testId, stream, text);
    }

    /** A step without an owner is an engine or a framework, which is no test class. */
    private void trace(boolean starts, boolean isTest, TestCase node) {
        if (tracing != null && (isTest || !node.address.owner.isEmpty())) {
            tracing.event(starts, isTest, node.id, TestCase.topLevel(node.address.owner));
        }
    }

    private synchronized void enter(TestCase test) {
        timed.started(test);
        if (!test.address.selector.isEmpty() && !test.className.equals(currentClass)) {
            sample();
            currentClass = test.className;
            classes.add(currentClass);
        }
    }

    private void sample() {
        boolean startedProcesses = false;
        for (Thread thread : liveThreads()) {
            startedProcesses |= thread.getName().startsWith("process reaper");
            if (!thread.isDaemon() && !inherited.contains(thread)) {
                classOfThread.putIfAbsent(thread, currentClass);
            }
        }
        String[] pids = startedProcesses ? new File("/proc").list() : null;
        if (pids != null) {
            List<String> appeared = new ArrayList<>(Arrays.asList(pids));
            appeared.removeIf(pid -> !knownPids.add(pid));
            channel.processesAppeared(currentClass, appeared);
        }
    }

    /** Blames a test class in the thread's stack if there is one, since timing misleads when classes run in parallel. */
    private String culprit(Thread thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (classes.contains(frame.getClassName())) {
                return frame.getClassName();
            }
        }
        return classOfThread.getOrDefault(thread, "");
    }

    private static boolean outlives(Thread thread, long deadline) {
        try {
            thread.join(Math.max(1, deadline - Activities.now()));
        } catch (InterruptedException leftByATest) {
            return outlives(thread, deadline);
        }
        return thread.isAlive();
    }

    /** Lists the live threads. Unlike getAllStackTraces, this does not pause the JVM. */
    private static Thread[] liveThreads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[2 * root.activeCount() + 16];
        return Arrays.copyOf(threads, root.enumerate(threads));
    }
}
