package dev.rune.provider.platform;

import dev.rune.model.Batch;
import dev.rune.model.StandardStream;
import dev.rune.model.TestEvents;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.surefire.SurefireParameters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;

/** Drives the JUnit Platform itself, where Rune's provider is a dependency of Surefire and so has replaced its own. */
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
        run = new PlatformRun(events, surefire.hasOldNames(), surefire.rerunCount() > 0);
        System.setOut(CapturingStream.printingTo(run.router(), StandardStream.OUT));
        System.setErr(CapturingStream.printingTo(run.router(), StandardStream.ERR));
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
        if (batch.kind() == Batch.Kind.TEST_IDS) {
            execute(LauncherInterception.selectors(batch.names()));
        } else if (batch.kind() == Batch.Kind.CLASSES) {
            executeClasses(surefire.testsToRun(batch.names()));
        } else {
            executeClasses(assigned != null ? assigned : scan(surefire, requests, launcher.get()));
        }
        for (int reruns = surefire.rerunCount(); reruns > 0 && !run.failing().isEmpty(); reruns--) {
            execute(LauncherInterception.selectors(run.failing()));
        }
        run.endBatch();
    }

    @Override
    public void close() {
        launcher.close();
    }

    /** Takes a class or a TestsToRun, as Surefire passes them. */
    private void executeClasses(Object tests) {
        if (tests instanceof Class) {
            execute(select(Collections.singleton(tests)));
        } else if (surefire.isComplete(tests)) {
            execute(select((Iterable<?>) tests));
        } else {
            ((Iterable<?>) tests).forEach(this::executeClasses);
        }
    }

    private void execute(List<DiscoverySelector> selectors) {
        launcher.get().execute(requests.of(selectors), new PlatformListener(run, event -> Collections.emptyList()));
    }

    private static List<DiscoverySelector> select(Iterable<?> classes) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        classes.forEach(type -> selectors.add(DiscoverySelectors.selectClass((Class<?>) type)));
        return selectors;
    }
}
