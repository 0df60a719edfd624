package dev.rune.jvm;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.rune.jvm.control.Stop;
import dev.rune.jvm.process.JvmProcess;
import dev.rune.jvm.process.Leftovers;
import dev.rune.model.Leak;
import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Activities;
import dev.rune.wire.JvmIdentity;
import dev.rune.wire.JvmListener;
import dev.rune.wire.JvmServer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JVMs that one call of Surefire starts, and the processes that they leave. */
public final class JvmGroup implements JvmServer.Greeter, AutoCloseable {
    /** This long after a stop, every connected JVM has been killed, so any other is stuck in its start-up. */
    private static final long STOP_MILLIS = 2200;

    private static final int MAX_START_UP_LINES = 40;

    public final JvmSetup setup;
    public final Supervisor supervisor;
    private final Supplier<Job> jobs;
    private final boolean sparesLeftovers;
    private final Set<JvmSession> live = ConcurrentHashMap.newKeySet();
    private final Map<Integer, JvmSession> byFork = new ConcurrentHashMap<>();
    private final Set<Integer> starting = ConcurrentHashMap.newKeySet();
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();
    private final Map<String, String> classOfPid = new ConcurrentHashMap<>();
    private final Set<String> startUpOutput = new CopyOnWriteArraySet<>();
    private final Set<String> blamedClasses = ConcurrentHashMap.newKeySet();
    private final long created = Activities.now();
    private final Map<Integer, Long> forkFreeSince = new ConcurrentHashMap<>();
    private volatile @Nullable JvmIdentity first;
    private volatile String lastCulprit = "";
    private volatile boolean anyLost;
    private volatile boolean anyStopped;
    private volatile boolean anyExitForced;
    private volatile boolean startFailed;
    private long killAt = Long.MAX_VALUE;

    /** {@code sparesLeftovers} is false for a replay, whose processes no later test or goal can rely on. */
    public JvmGroup(JvmSetup setup, Supervisor supervisor, Supplier<Job> jobs, boolean sparesLeftovers) {
        this.sparesLeftovers = sparesLeftovers;
        this.setup = setup;
        this.supervisor = supervisor;
        this.jobs = jobs;
    }

    /** Returns false if Surefire must not start this JVM. Only Surefire 3.0.0-M5 and later let Rune be asked. */
    public boolean admit(int forkNumber) throws InterruptedException {
        setup.control.awaitHold();
        byFork.remove(forkNumber);
        // Surefire reuses a number only when its JVM has ended, so that JVM ended without connecting.
        if (!starting.add(forkNumber) && first == null) {
            startFailed = true;
        }
        return !startFailed && supervisor.stop() == null;
    }

    /** Returns false if the group has been stopped. Rune asks before it starts a JVM itself. */
    public boolean admitsAnother() throws InterruptedException {
        setup.control.awaitHold();
        return supervisor.stop() == null;
    }

    @Override
    public JvmListener greet(JvmIdentity jvm, Runnable askForStacks) {
        if (first == null) {
            first = jvm;
        }
        supervisor.jvmStarted();
        for (String line : List.copyOf(startUpOutput)) {
            if (startUpOutput.remove(line)) {
                supervisor.output(StandardStream.OUT, line, true);
            }
        }
        JvmSession session = new JvmSession(this, jobs.get(), jvm, askForStacks);
        starting.remove(jvm.forkNumber);
        byFork.put(jvm.forkNumber, session);
        live.add(session);
        return session;
    }

    /** Takes a line that a JVM wrote past System.out. */
    public void nativeOutput(int forkNumber, String line, boolean alreadyShown) {
        JvmSession session = byFork.get(forkNumber);
        if (session != null) {
            session.nativeOutput(line + "\n");
        } else if (!alreadyShown && startUpOutput.size() < MAX_START_UP_LINES) {
            startUpOutput.add(line + "\n");
        }
    }

    /** Keeps the deadlines. Returns true once the group has been stopped and no JVM is connected. */
    public boolean tick() {
        live.forEach(JvmSession::tick);
        if (supervisor.stop() == null) {
            return false;
        }
        long now = Activities.now();
        killAt = Math.min(killAt, now + STOP_MILLIS);
        if (now >= killAt) {
            Leftovers.kill(leftovers());
        }
        return live.isEmpty();
    }

    public boolean anyConnected() {
        return first != null;
    }

    public List<String> candidates() {
        JvmIdentity known = first;
        return known == null ? List.of() : known.candidates;
    }

    public boolean anyLost() {
        return anyLost;
    }

    /** True if Rune ended a JVM, whose exit status then says nothing. */
    public boolean anyStopped() {
        return anyStopped;
    }

    /** True if a JVM that had run all its tests had to be killed. */
    public boolean anyExitForced() {
        return anyExitForced;
    }

    /** True if the test's class has ended one of these JVMs, or has run out of time in one. */
    public boolean blames(TestCase test) {
        return blamedClasses.contains(test.className);
    }

    /** What JVMs printed before they connected. */
    public String startUpOutput() {
        return String.join("", startUpOutput);
    }

    /** Reports the processes that tests have left. They live until the build ends, except after a stop or a replay. */
    @Override
    public void close() {
        if (!sparesLeftovers || anyStopped || supervisor.stop() != null) {
            end(this::leftovers, lastCulprit);
        } else {
            List<ProcessHandle> staying = Leftovers.staying(leftovers());
            setup.marks.spare(staying);
            report(Leftovers.describe(staying), lastCulprit);
        }
    }

    void blame(TestCase test) {
        blamedClasses.add(test.className);
    }

    void remember(List<ProcessHandle> ofOneJvm) {
        descendants.addAll(ofOneJvm);
    }

    void attribute(List<String> pids, String className) {
        pids.forEach(pid -> classOfPid.putIfAbsent(pid, className));
    }

    /** Stops all JVMs of the group when one gets a signal, since whoever sent it would not want a replacement. */
    void signalled(String reason) {
        setup.control.holdNewJvms();
        supervisor.stopAll(new Stop(Outcome.CRASHED, reason));
    }

    void jvmLost(boolean stoppedByRune) {
        anyLost = true;
        if (stoppedByRune) {
            anyStopped = true;
        }
    }

    void exitWasForced() {
        anyExitForced = true;
        supervisor.warn(
                "A test JVM had run its tests but did not exit, so Rune killed it. A shutdown hook may be stuck.");
    }

    /** Ends the processes that hold an ended JVM's output. Other leftovers stay, since the next JVM may use them. */
    void jvmEnded(JvmSession session, JvmProcess process, String culprit) {
        supervisor.jvmEnded(
                session.forkNumber(),
                requireNonNullElse(forkFreeSince.put(session.forkNumber(), Activities.now()), created));
        if (!culprit.isEmpty()) {
            lastCulprit = culprit;
        }
        try {
            end(anyLost ? process::possibleOutputHolders : process::outputHolders, culprit);
        } finally {
            live.remove(session);
        }
    }

    private List<ProcessHandle> leftovers() {
        descendants.removeIf(process -> !process.isAlive());
        return Stream.concat(descendants.stream(), setup.markedProcesses().stream())
                .distinct()
                .filter(process -> !Leftovers.isContainerReaper(process) && !setup.marks.isSpared(process))
                .collect(toList());
    }

    private void end(Supplier<List<ProcessHandle>> search, String usualSuspect) {
        boolean stopped = supervisor.stop() != null;
        Map<Long, String> ended = Leftovers.end(search, stopped || anyStopped);
        if (!stopped) {
            report(ended, usualSuspect);
        }
    }

    private void report(Map<Long, String> commands, String usualSuspect) {
        commands.forEach((pid, command) -> supervisor.leaked(
                new Leak(classOfPid.getOrDefault(pid.toString(), usualSuspect), "the process \"" + command + "\"")));
    }
}
