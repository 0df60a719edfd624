package dev.rune.session;

import dev.rune.history.DurationHistory;
import dev.rune.history.FailedTests;
import dev.rune.history.HomeFolder;
import dev.rune.history.Quarantine;
import dev.rune.history.QuarantineHistory;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.Options;
import dev.rune.plan.shard.RunTimings;
import dev.rune.spec.BuildSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;

/** What earlier builds and the user's files say of a round's tests. */
public final class History {
    public final HomeFolder home;
    public final FailedTests failed;
    public final Quarantine quarantine;
    public final QuarantineHistory quarantined;
    public final RunTimings timings;

    public History(MavenOptions maven, BuildSpec build, RunTimings timings, Consumer<String> warning)
            throws IOException {
        this.timings = timings;
        home = new HomeFolder(maven.path(Options.HOME).orElseThrow(), warning);
        failed = failedTests(maven, build, home);
        Optional<Path> file = maven.path(Options.QUARANTINE);
        quarantine = file.isPresent() ? Quarantine.read(file.get()) : Quarantine.none();
        quarantined = new QuarantineHistory(home, Modules.key(maven.top()), quarantine);
    }

    /** Failures and impact are remembered for one checkout under one set of profiles, which this names. */
    public static String checkout(MavenOptions maven) {
        return maven.root() + " " + new TreeSet<>(maven.profiles());
    }

    public static FailedTests failedTests(MavenOptions maven, BuildSpec build, HomeFolder home) {
        return new FailedTests(home, checkout(maven), build.reaches);
    }

    /** Returns a module's times from this machine's history, or from {@code rune.timings} where history has none. */
    public DurationHistory.Snapshot durations(String module) {
        return new DurationHistory(home, module).read(timings.areGuessed ? Map.of() : timings.of(module));
    }
}
