package dev.rune.provider.platform;

import dev.rune.model.Batch;
import dev.rune.model.TestEvents;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;

/**
 * Runs batches through Surefire's own JUnit Platform provider, so that its filters, parameters, listeners and names
 * apply unchanged. It is handed a launcher of Rune's, which sees unique ids and can select by them.
 */
public final class PlatformRunner implements BatchRunner {
    private final Constructor<?> provider;
    private final SurefireParameters surefire;
    private final @Nullable Object assigned;
    private final SharedLauncher launcher = new SharedLauncher();
    private final PlatformRun run;
    private final SurefireNaming naming;

    public PlatformRunner(
            Class<?> provider, SurefireParameters surefire, @Nullable Object assigned, TestEvents events) {
        this.provider = Reflect.constructor(provider, surefire.type, 2);
        this.surefire = surefire;
        this.assigned = assigned;
        run = new PlatformRun(events, surefire.hasOldNames());
        naming = new SurefireNaming(run);
    }

    @Override
    public void run(Batch batch) {
        invoke(batch, interception(batch).launcher());
        run.endBatch();
    }

    @Override
    public void list() {
        PlanListing listing = new PlanListing();
        invoke(Batch.LISTING, interception(Batch.LISTING).listingInto(listing));
        run.events.planned(listing.tests);
    }

    @Override
    public String obstacleToBatches() {
        return new StandaloneRequests(surefire).obstacleToBatches(launcher.get());
    }

    @Override
    public void close() {
        launcher.close();
    }

    private LauncherInterception interception(Batch batch) {
        return new LauncherInterception(launcher, batch, surefire, this::replaceSurefireListener);
    }

    private void invoke(Batch batch, Launcher intercepting) {
        Object tests = batch.isAssigned() ? assigned : null;
        Object parameters = surefire.narrowedTo(batch.wanted.keySet()).reportingTo(() -> naming);
        Reflect.call(
                Reflect.create(provider, parameters, asProviderTakesIt(intercepting)), "invoke", new Object[] {tests});
    }

    /** Replaces Surefire's listener, which is the first, with Rune's. The user's listeners stay. */
    private List<TestExecutionListener> replaceSurefireListener(List<TestExecutionListener> listeners) {
        TestExecutionListener surefireListener = listeners.get(0);
        List<TestExecutionListener> replaced = new ArrayList<>(listeners);
        replaced.set(0, new PlatformListener(run, event -> naming.ask(surefireListener, event)));
        return replaced;
    }

    /** Adapts the launcher to Surefire 3.5.4 and later, which take a session factory. A null session keeps Rune's open. */
    private Object asProviderTakesIt(Launcher intercepting) {
        Class<?> taken = provider.getParameterTypes()[1];
        if (taken == Launcher.class) {
            return intercepting;
        }
        return Reflect.proxy(
                taken,
                (openSession, cancellationToken) -> Reflect.create(
                        Reflect.constructor(openSession.getReturnType(), AutoCloseable.class, 3),
                        null,
                        intercepting,
                        cancellationToken.length == 0 ? null : cancellationToken[0]));
    }
}
