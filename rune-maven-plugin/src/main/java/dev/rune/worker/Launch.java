package dev.rune.worker;

import dev.rune.direct.JavaCommand;
import dev.rune.direct.OwnTests;
import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.jvm.JvmSetup;
import dev.rune.jvm.Supervisor;
import dev.rune.report.FailsafeSummary;
import dev.rune.wire.JvmServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** One call of Surefire's or Failsafe's own mojo, or of Rune's stand-in for it, with Rune watching its JVMs from outside. */
final class Launch {
    private static final long TICK_MILLIS = 50;

    private final ExecutionContext context;
    private final Purpose purpose;
    private final Supervisor supervisor;
    private final LaunchFiles files;
    private final JvmSetup setup;
    private final JvmGroup jvms;
    private final Supplier<Job> jobs;
    private @Nullable Thread mojoThread;
    private boolean interrupted;
    private @Nullable Exception failure;
    private String complaint = "";
    private boolean wroteSummary;
    private boolean failsafeHeardOfTests;

    Launch(ExecutionContext context, Purpose purpose, Supervisor supervisor, Supplier<Job> jobs) {
        this.context = context;
        this.purpose = purpose;
        this.supervisor = supervisor;
        this.jobs = jobs;
        files = new LaunchFiles(context.run.tempFolder, context.session.getCurrentProject(), context.settings, purpose);
        setup = context.jvmSetup.marked(files.name());
        jvms = new JvmGroup(setup, supervisor, jobs, purpose != Purpose.REPLAY);
    }

    void run() throws Exception {
        RunState run = context.run;
        run.control.awaitHold();
        if (supervisor.stop() != null) {
            return;
        }
        run.marks.guard(run.dispatcher::warning);

        WorkerGoal goal = new WorkerGoal(context, purpose, files, setup.environment(), jvms);
        CountDownLatch ended = new CountDownLatch(1);
        Thread watchdog = new Thread(() -> watch(goal, ended), "rune-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
        run.systemProperties.callBegins();
        try (jvms;
                JvmServer server = new JvmServer(
                        run.tempFolder, jvms, error -> supervisor.fault("Rune lost track of a test JVM: " + error))) {
            server.ticket()
                    .leavingOut(context.choice.leftOut)
                    .tunedApartFrom(context.tuning.timedClasses(run.measuring))
                    .write(files.ticket());
            context.recording.offerBeside(files.ticket());
            OwnChoice own = context.own;
            if (own == null) {
                execute(goal);
            } else {
                execute(own.tests);
            }
        } finally {
            run.systemProperties.callEnded();
            ended.countDown();
            watchdog.join();
        }
        if (Files.exists(files.summary())) {
            wroteSummary = true;
            FailsafeSummary summary = FailsafeSummary.read(files.summary());
            failsafeHeardOfTests = summary.anyCompleted();
            complaint += summary.failure();
            Files.delete(files.summary());
        }
    }

    JvmGroup jvms() {
        return jvms;
    }

    /** What the mojo threw. */
    @Nullable
    Exception failure() {
        return failure;
    }

    /** What Surefire or Failsafe found wrong, or else empty. */
    String complaint() {
        return complaint;
    }

    boolean wroteSummary() {
        return wroteSummary;
    }

    /** It does only if its own provider ran them. */
    boolean failsafeHeardOfTests() {
        return failsafeHeardOfTests;
    }

    private void execute(WorkerGoal goal) throws Exception {
        synchronized (this) {
            mojoThread = Thread.currentThread();
        }
        try {
            context.plugins.executeMojo(context.session, goal);
        } catch (MojoFailureException | MojoExecutionException e) {
            failure = e;
            complaint = String.valueOf(e.getMessage());
        } finally {
            leaveMojo();
        }
    }

    private void execute(OwnTests tests) throws IOException, InterruptedException {
        int forkNumber = ForkNumbers.draw();
        try {
            JavaCommand java = context.extras
                    .command(purpose != Purpose.REPLAY, forkNumber)
                    .withEnvironment(setup.environment());
            tests.run(java, jvms, jobs.get(), files.ticket()).ifPresent(status -> complaint = Verdict.ofExit(status));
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

    private void watch(WorkerGoal goal, CountDownLatch ended) {
        try {
            while (!ended.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
                if (jvms.tick()
                        && jvms.anyConnected()
                        && !goal.isGated()
                        && purpose == Purpose.WHOLE_RUN
                        && context.settings.isSplit()) {
                    interruptMojo();
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            supervisor.fault("Rune could not keep the tests' deadlines: " + e);
        }
    }

    /** An old Surefire would go on to start a JVM for each class that is left. */
    private synchronized void interruptMojo() {
        if (mojoThread != null && !interrupted) {
            interrupted = true;
            mojoThread.interrupt();
        }
    }
}
