package dev.rune.run.pool;

import java.nio.file.Files;

import java.util.concurrent.ExecutionException;
import java.nio.channels.FileChannel;
import java.util.concurrent.FutureTask;
import java.io.IOException;
import dev.rune.jvm.Job;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import java.util.Optional;
import dev.rune.kinds.PlannedTests;
import dev.rune.session.Round;
import java.nio.file.StandardOpenOption;
import dev.rune.jvm.Supervisor;
import java.util.function.Supplier;
import dev.rune.wire.Ticket;

/**
 * A call of Surefire that starts while its module still compiles. Its JVM waits for its ticket, and until then has loaded
 * nothing of the project's.
 */
final class Spare {
    final Lease lease;
    private final List<Object> conditions;

    /** The JVM waits for the lock on this file, which also goes if Maven's process does. */
    private final FileChannel hold;

    private final FutureTask<Void> call;

    Spare(Lease lease, List<Object> conditions) throws IOException {
        this.lease = lease;
        this.conditions = conditions;
        hold = FileChannel.open(
                Ticket.holdOf(lease.files.ticket()), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        hold.lock();
        Round round = lease.pool.round;
        MavenSession session = lease.tests.settings.session;
        call = new FutureTask<>(() -> {
            try {
                return round.lifecycle.inModule(round.reactor, session, lease.tests.settings.project, () -> {
                    lease.run(1, Spare::noJob);
                    return null;
                });
            } finally {
                lease.hasScanned.countDown();
            }
        });
        Thread thread = new Thread(call, "rune-spare");
        thread.setDaemon(true);
        thread.start();
    }

    /** No JVM connects before {@link #adopt} has given the lease its jobs. */
    static Job noJob() {
        throw new IllegalStateException("A spare JVM has connected without a ticket");
    }

    /** Lets the JVM run the tests and waits for its end. Returns false if it is not what they need. */
    boolean adopt(PlannedTests tests, Supervisor supervisor, Supplier<Job> jobs) throws Exception {
        lease.hasScanned.await();
        if (call.isDone() || !lease.isGated) {
            return false;
        }
        // An attachment knows its options only once it has added to a ticket.
        lease.writeTicket(tests);
        Round round = lease.pool.round;
        if (!StartConditions.of(tests, round.toolchains()).equals(Optional.of(conditions))) {
            return false;
        }
        round.explain(tests.spec.options, tests.spec.execution.label, "has a JVM that started while it compiled");
        lease.handTo(supervisor, jobs);
        hold.close();
        try {
            call.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
        }
        return true;
    }

    /** Lets the JVM end without running a test. */
    void release() throws IOException {
        Files.deleteIfExists(lease.files.ticket());
        hold.close();
    }

    /** Call after {@link #release}. */
    void awaitEnd() throws InterruptedException {
        try {
            call.get();
        } catch (ExecutionException unneeded) {
            // If the cause still holds, the real call of Surefire meets it too.
        }
    }
}
