package dev.rune.run.pool;

import dev.rune.addons.Attachment;
import dev.rune.agent.Tracing;
import dev.rune.jvm.JavaCommand;
import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.kinds.OwnTests;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.MavenLifecycle;
import dev.rune.report.files.FailsafeSummary;
import dev.rune.wire.JvmServer;
import dev.rune.wire.Ticket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** One call of Surefire's or Failsafe's own mojo, or of a kind's stand-in for it, with Rune watching its JVMs from outside. */
public final class Lease {
    private static final long TICK_MILLIS = 50;

    public final JvmGroup jvms;

    final JvmPool pool;
    final PlannedTests tests;
    final Purpose purpose;
    final LeaseFiles files;

    private volatile @Nullable LeasedGoal call;

    private @Nullable Thread mojoThread;
    private boolean interrupted;
    private @Nullable Exception failure;
    private String complaint = "";
    private @Nullable FailsafeSummary summary;

    Lease(JvmPool pool, PlannedTests tests, Purpose purpose, LeaseFiles files, JvmGroup jvms) {
        this.pool = pool;
        this.tests = tests;
        this.purpose = purpose;
        this.files = files;
        this.jvms = jvms;
    }

    public @Nullable Exception failure() {
        return failure;
    }

    /** What Surefire or Failsafe found wrong, or else empty. */
    public String complaint() {
        return complaint + (summary == null ? "" : summary.failure());
    }

    /** What Failsafe has said of its JVMs, if it has started any. */
    public Optional<FailsafeSummary> summary() {
        return Optional.ofNullable(summary);
    }

    /** With a spare, that JVM runs the tests, and the lease must have its files and marks. */
    void run(int forks, Supplier<Job> jobs, @Nullable Spare spare) throws Exception {
        CountDownLatch ended = new CountDownLatch(1);
        Thread watchdog = new Thread(() -> watch(ended), "rune-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
        pool.systemProperties.callBegins();
        try (jvms;
                JvmServer server = new JvmServer(
                        pool.round.temp,
                        jvms,
                        error -> jvms.supervisor.fault("Rune lost track of a test JVM: " + error))) {
            writeTicket(server.ticket().leavingOut(tests.plan.leftOut).startingWith(tests.plan.order));
            if (spare != null) {
                execute(spare.goal, spare::run);
            } else if (tests.own == null) {
                LeasedGoal goal = new LeasedGoal(tests, purpose, files, jvms.setup.environment(), forks);
                execute(goal, () -> pool.round.lifecycle.plugins.executeMojo(tests.settings.session, goal));
            } else {
                execute(tests.own, jobs.get());
            }
        } finally {
            pool.systemProperties.callEnded();
            ended.countDown();
            watchdog.join();
        }
        if (Files.exists(files.summary())) {
            summary = FailsafeSummary.read(files.summary());
            Files.delete(files.summary());
        }
    }

    private void writeTicket(Ticket plain) throws IOException {
        // An earlier execution of the module may have left its request for a record under the same name.
        Files.deleteIfExists(Path.of(files.ticket() + Tracing.FOLDER_SUFFIX));
        Ticket ticket = plain;
        for (Attachment attachment : tests.attachments.all) {
            ticket = attachment.addTo(ticket, files.ticket());
        }
        pool.askForLoadedClasses(tests, purpose, files.ticket());
        ticket.write(files.ticket());
    }

    private void execute(LeasedGoal goal, MavenLifecycle.GoalWork mojo) throws Exception {
        goal.lease = this;
        call = goal;
        synchronized (this) {
            mojoThread = Thread.currentThread();
        }
        try {
            mojo.run();
        } catch (MojoFailureException | MojoExecutionException e) {
            failure = e;
            complaint = String.valueOf(e.getMessage());
        } finally {
            leaveMojo();
        }
    }

    private void execute(OwnTests own, Job job) throws IOException, InterruptedException {
        int forkNumber = ForkNumbers.draw();
        try {
            JavaCommand java = tests.attachments
                    .command(purpose == Purpose.REPLAY, forkNumber)
                    .withEnvironment(jvms.setup.environment());
            // The complaint is worded as Surefire's would be, so that LostJvms explains both alike.
            own.run(java, jvms, job, files.ticket())
                    .ifPresent(status -> complaint = "A test JVM ended badly. Process Exit Code: " + status);
        } finally {
            ForkNumbers.giveBack(forkNumber);
        }
    }

    private synchronized void leaveMojo() {
        mojoThread = null;
        if (interrupted) {
            Thread.interrupted();
        }
    }

    private void watch(CountDownLatch ended) {
        try {
            while (!ended.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
                LeasedGoal goal = call;
                if (jvms.tick()
                        && jvms.anyConnected()
                        && goal != null
                        && !goal.isGated
                        && purpose == Purpose.WHOLE_RUN
                        && tests.settings.isSplit()) {
                    interruptMojo();
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            jvms.supervisor.fault("Rune could not keep the tests' deadlines: " + e);
        }
    }

    /** Interrupts the mojo after a stop, since an old Surefire would go on to start a JVM for each class that is left. */
    private synchronized void interruptMojo() {
        if (mojoThread != null && !interrupted) {
            interrupted = true;
            mojoThread.interrupt();
        }
    }
}
