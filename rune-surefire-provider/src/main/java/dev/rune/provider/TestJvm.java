package dev.rune.provider;

import static java.util.Objects.requireNonNull;

import dev.rune.agent.LoadedClasses;
import dev.rune.agent.ProviderAgent;
import dev.rune.agent.Standby;
import dev.rune.model.Survey;
import dev.rune.model.TestEvents;
import dev.rune.provider.alone.LoneRun;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.batch.ClassGroups;
import dev.rune.provider.batch.ForkBatches;
import dev.rune.provider.batch.Service;
import dev.rune.provider.classic.JUnit4Runner;
import dev.rune.provider.classic.TestNgRunner;
import dev.rune.provider.platform.PlatformRequirements;
import dev.rune.provider.platform.PlatformRunner;
import dev.rune.provider.platform.StandaloneRunner;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import dev.rune.wire.Ticket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.jspecify.annotations.Nullable;

/** One test JVM. It serves the extension if the agent left a ticket, and Surefire otherwise. */
final class TestJvm {
    private static final String PLATFORM_PROVIDER = "org.apache.maven.surefire.junitplatform.JUnitPlatformProvider";

    private final SurefireParameters surefire;

    TestJvm(SurefireParameters surefire) {
        this.surefire = surefire;
    }

    /** Lists the test classes. Surefire calls this inside Maven's JVM when it has more than one fork to fill. */
    Iterable<Class<?>> findClasses() {
        PlatformRequirements.checkLauncher();
        return ForkBatches.plan(surefire, StandaloneRunner.findClasses(surefire));
    }

    /** Runs the tests, and returns Surefire's RunResult. */
    Object run(@Nullable Object assigned) {
        String ticket = surefire.property(ProviderAgent.TICKET);
        if (ticket == null) {
            LoneRun.run(surefire, assigned, events -> runner(assigned, events));
        } else {
            try {
                if (Standby.awaitTicket()) {
                    Path file = Paths.get(URI.create(ticket));
                    Ticket admission = Ticket.read(file);
                    new TestJvm(surefire.leavingOut(admission.leftOut).startingWith(admission.first))
                            .serve(admission, assigned);
                    LoadedClasses.listIfAsked(file.toFile());
                }
            } catch (IOException e) {
                throw new UncheckedIOException("This test JVM has no connection to Rune in Maven's JVM: " + e, e);
            }
        }
        return surefire.closeReporting();
    }

    private void serve(Ticket ticket, @Nullable Object assigned) throws IOException {
        int forkNumber = Integer.parseInt(requireNonNull(surefire.property(ProviderAgent.FORK_NUMBER)));
        Service.serve(
                ticket,
                forkNumber,
                assigned instanceof Class,
                surefire.candidates(),
                events -> runner(assigned, events),
                this::survey);
    }

    private Survey survey(BatchRunner runner) {
        Survey survey = ClassGroups.of(surefire.candidates(), surefire.testLoader());
        return survey.obstacle.isEmpty() ? new Survey(survey.groups, runner.obstacleToBatches()) : survey;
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
