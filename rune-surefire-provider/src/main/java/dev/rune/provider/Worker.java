package dev.rune.provider;

import static java.util.Objects.requireNonNull;

import dev.rune.agent.ProviderAgent;
import dev.rune.model.Batch;
import dev.rune.model.TestEvents;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.classic.ClassicRunner;
import dev.rune.provider.platform.PlatformRequirements;
import dev.rune.provider.platform.PlatformRunner;
import dev.rune.provider.platform.StandaloneRunner;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import dev.rune.provider.surefire.SurefireReporter;
import dev.rune.wire.JvmChannel;
import dev.rune.wire.Ticket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Paths;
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
        return StandaloneRunner.findClasses(surefire);
    }

    /** Returns Surefire's RunResult. */
    Object run(@Nullable Object assigned) {
        String ticket = surefire.property(ProviderAgent.TICKET);
        if (ticket == null) {
            try (BatchRunner runner = runner(assigned, new SurefireReporter(surefire))) {
                runner.run(Batch.ASSIGNED);
            }
        } else {
            try {
                serve(Ticket.read(Paths.get(URI.create(ticket))), assigned);
            } catch (IOException e) {
                throw new UncheckedIOException("This test JVM has no connection to Rune in Maven's JVM: " + e, e);
            }
        }
        return surefire.closeReporting();
    }

    private void serve(Ticket ticket, @Nullable Object assigned) throws IOException {
        long started = System.nanoTime();
        int forkNumber = Integer.parseInt(requireNonNull(surefire.property(ProviderAgent.FORK_NUMBER)));
        JvmChannel channel = JvmChannel.connect(ticket, forkNumber, System.getProperties());
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        try (BatchRunner runner = runner(assigned, channel)) {
            for (Batch batch = channel.nextBatch(); batch != null; batch = channel.nextBatch()) {
                runner.run(batch);
                channel.batchFinished();
            }
        }
        boolean timed = jit != null && jit.isCompilationTimeMonitoringSupported();
        channel.jvmFinished((System.nanoTime() - started) / 1_000_000, timed ? jit.getTotalCompilationTime() : 0);
    }

    private BatchRunner runner(@Nullable Object assigned, TestEvents events) {
        String delegate = surefire.property(ProviderAgent.DELEGATE);
        if (delegate == null) {
            PlatformRequirements.checkLauncher();
            return new StandaloneRunner(surefire, assigned, events);
        }
        Class<?> provider = Reflect.load(delegate);
        return delegate.equals(PLATFORM_PROVIDER)
                ? new PlatformRunner(provider, surefire, assigned, events)
                : new ClassicRunner(provider, surefire, assigned, events);
    }
}
