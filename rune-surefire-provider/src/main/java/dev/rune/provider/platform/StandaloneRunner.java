package dev.rune.provider.platform;

import static java.util.Collections.emptyList;
import static java.util.Collections.singleton;

import dev.rune.model.Batch;
import dev.rune.model.TestEvents;
import dev.rune.model.output.StandardStream;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.batch.ForkBatches;
import dev.rune.provider.surefire.CapturingStream;
import dev.rune.provider.surefire.SurefireParameters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;

/** Drives the JUnit Platform directly, for when Rune's provider is a dependency of Surefire and has replaced Surefire's. */
public final class StandaloneRunner implements BatchRunner {
    private final SurefireParameters surefire;
    private final @Nullable Object assigned;
    private final SharedLauncher launcher = new SharedLauncher();
    private final StandaloneRequests requests;
    private final PlatformRun run;

    public StandaloneRunner(SurefireParameters surefire, @Nullable Object assigned, TestEvents events) {
        this.surefire = surefire;
        this.assigned = assigned;
        requests = new StandaloneRequests(surefire);
        run = new PlatformRun(events, surefire.hasOldNames());
        System.setOut(CapturingStream.printingTo(text -> run.router.write(StandardStream.OUT, text)));
        System.setErr(CapturingStream.printingTo(text -> run.router.write(StandardStream.ERR, text)));
    }

    public static Iterable<Class<?>> findClasses(SurefireParameters surefire) {
        try (SharedLauncher launcher = new SharedLauncher()) {
            return scan(surefire, new StandaloneRequests(surefire), launcher.get());
        }
    }

    private static Iterable<Class<?>> scan(
            SurefireParameters surefire, StandaloneRequests requests, Launcher launcher) {
        return surefire.scan(candidate -> {
            PlatformRequirements.checkEngines(candidate);
            return launcher.discover(requests.of(select(Collections.singleton(candidate))))
                    .containsTests();
        });
    }

    @Override
    public void run(Batch batch) {
        Object tests = batch.isAssigned() && assigned != null
                ? assigned
                : scan(surefire.narrowedTo(batch.wanted.keySet()), requests, launcher.get());
        executeClasses(tests, interception(batch).launcher());
        run.endBatch();
    }

    @Override
    public void list() {
        PlanListing listing = new PlanListing();
        execute(
                scan(surefire, requests, launcher.get()),
                interception(Batch.LISTING).listingInto(listing));
        run.events.planned(listing.tests);
    }

    @Override
    public String obstacleToBatches() {
        return requests.obstacleToBatches(launcher.get());
    }

    @Override
    public void close() {
        launcher.close();
    }

    private LauncherInterception interception(Batch batch) {
        return new LauncherInterception(launcher, batch, surefire, listeners -> listeners);
    }

    /** Takes a class or a TestsToRun, as Surefire passes them. */
    private void executeClasses(Object tests, Launcher narrowing) {
        if (tests instanceof Class || surefire.isComplete(tests)) {
            Iterable<?> classes = tests instanceof Class ? singleton(tests) : (Iterable<?>) tests;
            execute(classes, narrowing);
        } else {
            for (Object leader : (Iterable<?>) tests) {
                execute(ForkBatches.ledBy((Class<?>) leader, surefire), narrowing);
            }
        }
    }

    private void execute(Iterable<?> classes, Launcher narrowing) {
        narrowing.execute(requests.of(select(classes)), new PlatformListener(run, event -> emptyList()));
    }

    private static List<DiscoverySelector> select(Iterable<?> classes) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        classes.forEach(type -> selectors.add(DiscoverySelectors.selectClass((Class<?>) type)));
        return selectors;
    }
}
