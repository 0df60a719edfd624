package dev.rune.provider;

import static java.util.Objects.requireNonNull;

import dev.rune.agent.ProviderAgent;
import dev.rune.model.Batch;
import dev.rune.model.Survey;
import dev.rune.model.TestEvents;
import dev.rune.progress.Activities;
import dev.rune.provider.alone.LoneRun;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.batch.ClassGroups;
import dev.rune.provider.batch.ForkBatches;
import dev.rune.provider.classic.JUnit4Runner;
import dev.rune.provider.classic.TestNgRunner;
import dev.rune.provider.platform.PlatformRequirements;
import dev.rune.provider.platform.PlatformRunner;
import dev.rune.provider.platform.StandaloneRunner;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import dev.rune.provider.watch.ExitWatch;
import dev.rune.provider.watch.LeakWatch;
import dev.rune.wire.JvmChannel;
import dev.rune.wire.JvmIdentity;
import dev.rune.wire.Ticket;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One test JVM. It serves the extension if the agent left a ticket, and Surefire otherwise. */
final class Worker {
    private static final String PLATFORM_PROVIDER = "org.apache.maven.surefire.junitplatform.JUnitPlatformProvider";

    private final SurefireParameters surefire;

    Worker(SurefireParameters surefire) {
        this.surefire = surefire;
    }

    /** Surefire asks this inside Maven's JVM when it has more than one fork to fill. */
    Iterable<Class<?>> findClasses() {
        PlatformRequirements.checkLauncher();
        return ForkBatches.plan(surefire, StandaloneRunner.findClasses(surefire));
    }

    /** Returns Surefire's RunResult. */
    Object run(@Nullable Object assigned) {
        String ticket = surefire.property(ProviderAgent.TICKET);
        if (ticket == null) {
            LoneRun.run(surefire, assigned, events -> runner(assigned, events));
        } else {
            try {
                Ticket admission = Ticket.read(Paths.get(URI.create(ticket)));
                new Worker(surefire.leavingOut(admission.leftOut())).serve(admission, assigned);
            } catch (IOException e) {
                throw new UncheckedIOException("This test JVM has no connection to Rune in Maven's JVM: " + e, e);
            }
        }
        return surefire.closeReporting();
    }

    private void serve(Ticket ticket, @Nullable Object assigned) throws IOException {
        long started = Activities.now();
        JvmChannel channel = JvmChannel.connect(ticket, identity(), ExitWatch::endJvm);
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        try (ExitWatch exits = new ExitWatch(channel::dying)) {
            LeakWatch leaks = new LeakWatch(channel);
            try (BatchRunner runner = runner(assigned, leaks)) {
                for (Batch batch = channel.nextBatch(); batch != null; batch = channel.nextBatch()) {
                    if (batch.isSurvey()) {
                        channel.surveyed(survey(runner));
                    } else if (batch.isListing()) {
                        runner.list();
                    } else {
                        runner.run(batch);
                    }
                    channel.batchFinished();
                }
            } catch (IOException | RuntimeException | Error e) {
                exits.thrown(e);
                throw e;
            }
            leaks.finish();
        }
        boolean timed = jit != null && jit.isCompilationTimeMonitoringSupported();
        channel.jvmFinished(Activities.now() - started, timed ? jit.getTotalCompilationTime() : 0);
    }

    private Survey survey(BatchRunner runner) {
        Survey survey = ClassGroups.of(surefire.candidates(), surefire.testLoader());
        return survey.obstacle().isEmpty() ? new Survey(survey.groups(), runner.obstacleToBatches()) : survey;
    }

    private JvmIdentity identity() throws IOException {
        int forkNumber = Integer.parseInt(requireNonNull(surefire.property(ProviderAgent.FORK_NUMBER)));
        File self = new File("/proc/self");
        // Java 8 has no ProcessHandle, and the bean's name may wait for a name server.
        String pid = self.exists()
                ? self.getCanonicalFile().getName()
                : ManagementFactory.getRuntimeMXBean().getName().replaceFirst("@.*", "");
        Map<String, String> properties = new HashMap<>();
        for (String name : System.getProperties().stringPropertyNames()) {
            properties.put(name, System.getProperties().getProperty(name, ""));
        }
        return new JvmIdentity(forkNumber, Long.parseLong(pid), properties, surefire.candidates());
    }

    private BatchRunner runner(@Nullable Object assigned, TestEvents events) {
        String delegate = surefire.property(ProviderAgent.DELEGATE);
        if (delegate == null) {
            PlatformRequirements.checkLauncher();
            return new StandaloneRunner(surefire, assigned, events);
        }
        Class<?> provider = Reflect.load(delegate);
        if (delegate.equals(PLATFORM_PROVIDER)) {
            return new PlatformRunner(provider, surefire, assigned, events);
        }
        return delegate.contains("TestNG")
                ? new TestNgRunner(provider, surefire, assigned, events)
                : new JUnit4Runner(provider, surefire, assigned, events);
    }
}
