package dev.rune.run.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.rune.agent.Standby;
import dev.rune.inputs.Recording;
import dev.rune.jvm.control.RunControl;
import dev.rune.jvm.process.Leftovers;
import dev.rune.jvm.process.Memory;
import dev.rune.jvm.process.ProcessMarks;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.progress.Activities;
import dev.rune.report.files.Folders;
import dev.rune.session.Round;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.maven.lifecycle.internal.ReactorContext;

/** A call of Surefire whose JVM waits for a later build's tests. It is used once. */
final class Spare {
    private static final long MAX_START_MILLIS = 20_000;
    private static final long USUAL_START_MILLIS = 1000;
    private static final long POLL_MILLIS = 5;

    final List<Object> conditions;
    final long memory;
    final LeaseFiles files;
    final ProcessMarks marks;
    final LeasedGoal goal;
    private final Path folder;
    private final FileChannel hold;
    private final FutureTask<Void> call;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread = new Thread(this::callAndCleanUp, ForkNumbers.THREAD_OF_SPARE);

    /** Starts the JVM. The round's session must last until {@link #awaitProcess} or {@link #awaitReady} has returned. */
    Spare(Round round, PlannedTests tests, List<Object> conditions, Path parent, Path classList) throws IOException {
        this.conditions = conditions;
        SurefireSettings settings = tests.settings;
        memory = Memory.ofJvm(settings.jvmOptions());
        folder = Files.createTempDirectory(parent, "spare-");
        files = new LeaseFiles(folder, settings, Purpose.FOLLOW_UP);
        marks = new ProcessMarks(folder);
        Optional<Recording> recording = Recording.of(tests.attachments);
        List<String> orders =
                new ArrayList<>(List.of(recording.isPresent() ? parent.toString() : "", classList.toString()));
        orders.addAll(recording
                .map(traced -> traced.listed)
                .orElseGet(() -> settings.possibleClassPath().stream()
                        .filter(Files::isDirectory)
                        .map(Path::toString)
                        .collect(toList())));
        Files.write(fileWith(Standby.ORDERS_SUFFIX), orders, UTF_8);
        hold = FileChannel.open(fileWith(Standby.HOLD_SUFFIX), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        hold.lock();
        goal = new LeasedGoal(tests, Purpose.FOLLOW_UP, files, Map.of(marks.variable, files.name), 1);
        MavenLifecycle lifecycle = round.lifecycle;
        ReactorContext reactor = round.reactor;
        call = new FutureTask<>(() -> lifecycle.inModule(reactor, settings.session, settings.project, () -> {
            try {
                lifecycle.plugins.executeMojo(settings.session, goal);
            } finally {
                // Surefire has just put back a copy from the call's start, with the -D options of an earlier build.
                System.setProperties(goal.propertiesAtLastLog);
            }
            return null;
        }));
        marks.guard(unguarded -> {});
        thread.setDaemon(true);
        thread.start();
    }

    private void callAndCleanUp() {
        call.run();
        try {
            closed.await();
            marks.close();
            Folders.remove(folder);
        } catch (InterruptedException | IOException e) {
            // The folder goes with that of the watch.
        }
    }

    /** Returns false if the JVM did not start. */
    boolean awaitReady(RunControl control) throws InterruptedException {
        long started = Activities.now();
        while (isAlive()
                && !Files.exists(fileWith(Standby.READY_SUFFIX))
                && Activities.now() - started < (control.stop() == null ? MAX_START_MILLIS : USUAL_START_MILLIS)) {
            Thread.sleep(POLL_MILLIS);
        }
        return isAlive() && Files.exists(fileWith(Standby.READY_SUFFIX));
    }

    /** Waits until Surefire has no more need of Maven. Returns false if the JVM did not start, or Surefire can't be heard. */
    boolean awaitProcess() throws InterruptedException {
        long started = Activities.now();
        while (isAlive()
                && !Files.exists(fileWith(Standby.READY_SUFFIX))
                && Activities.now() - started < MAX_START_MILLIS
                && marks.find(files.name).isEmpty()) {
            Thread.sleep(POLL_MILLIS);
        }
        return isAlive() && goal.isHeard && Activities.now() - started < MAX_START_MILLIS;
    }

    boolean isAlive() {
        return !call.isDone();
    }

    /** Lets the JVM take the ticket that has been written for it, and waits for the end of Surefire's call. */
    void run() throws Exception {
        hold.close();
        try {
            call.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
        }
    }

    /** Lets an unused JVM end. What the JVM has left is removed once it has. */
    void close() throws IOException {
        hold.close();
        if (!Files.exists(fileWith(Standby.READY_SUFFIX))) {
            Leftovers.kill(marks.find(files.name));
        }
        closed.countDown();
    }

    void awaitEnd(long millis) throws InterruptedException {
        thread.join(millis);
    }

    private Path fileWith(String suffix) {
        return Path.of(files.ticket() + suffix);
    }
}
