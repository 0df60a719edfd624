package dev.rune.worker;

import dev.rune.bench.BenchResults;
import dev.rune.caching.BuildCache;
import dev.rune.console.Words;
import dev.rune.control.RunControl;
import dev.rune.control.Stop;
import dev.rune.coverage.CoverageRun;
import dev.rune.dispatch.Dispatcher;
import dev.rune.fixture.Fixtures;
import dev.rune.history.FailedTests;
import dev.rune.history.HomeFolder;
import dev.rune.history.Quarantine;
import dev.rune.jit.MeasuringTests;
import dev.rune.maven.MavenOptions;
import dev.rune.model.Outcome;
import dev.rune.model.TestResult;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.output.OutputSpool;
import dev.rune.process.ProcessMarks;
import dev.rune.retry.FailureBudget;
import dev.rune.schedule.Budget;
import dev.rune.selection.Scope;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What the test executions of one build share. */
public final class RunState implements Closeable {
    final Dispatcher dispatcher;
    final RunControl control;
    final Path tempFolder;
    final HomeFolder home;
    final FailedTests failedTests;
    final Quarantine quarantine;
    final Budget budget;
    final boolean failFast;
    final boolean onlyFailed;
    final FailureBudget failureBudget;
    final AtomicLong classifyMillisLeft;
    final OutputSpool spool;
    final ProcessMarks marks;
    final MeasuringTests measuring = new MeasuringTests();
    final MavensProperties systemProperties = new MavensProperties();
    final BuildCache cache;
    final RunSelection selection;
    final Fixtures fixtures;
    final BenchResults benchResults;
    final @Nullable CoverageRun coverage;

    /** The warnings about tests that never run, which several executions of a module may share. */
    final Set<String> warnedOf = ConcurrentHashMap.newKeySet();

    /** Whether each value of {@code rune.harness} has matched in any module. A parent's need not in all. */
    final Map<List<String>, Boolean> harnessGlobs = new ConcurrentHashMap<>();

    /** Each module's configurations of Surefire so far, and whether they were a hit in the cache. */
    final Map<List<Object>, Boolean> configurationsSeen = new ConcurrentHashMap<>();

    public RunState(
            MavenSession session,
            Dispatcher dispatcher,
            RunControl control,
            HomeFolder home,
            BuildCache cache,
            Path tempFolder)
            throws IOException {
        MavenOptions maven = new MavenOptions(session);
        OptionValues options = maven.ofBuild();
        this.dispatcher = dispatcher;
        this.control = control;
        this.home = home;
        this.cache = cache;
        this.tempFolder = tempFolder;
        selection = RunSelection.of(session);
        if (!Scope.of(session).notice().isEmpty()) {
            dispatcher.notice(Scope.of(session).notice());
        }
        Optional<Path> quarantineFile = maven.path(Options.QUARANTINE);
        quarantine = quarantineFile.isPresent() ? Quarantine.read(quarantineFile.get()) : Quarantine.none();
        failedTests = FailedSelection.history(session, home);
        onlyFailed = options.get(Options.FAILED)
                && !FailedSelection.modules(session, failedTests).isEmpty();
        if (options.get(Options.FAILED)) {
            dispatcher.notice(
                    onlyFailed
                            ? "Rune runs only the tests that failed last time (rune.failed)."
                            : "No failure is remembered for these modules and goals, so all tests run (rune.failed).");
        }
        budget = Budgets.of(session);
        failFast = options.get(Options.FAIL_FAST).orElse(false);
        failureBudget = new FailureBudget(options.get(Options.MAX_FAILURES), dispatcher::warning);
        classifyMillisLeft = new AtomicLong(options.get(Options.CLASSIFY_FOR));
        spool = new OutputSpool(tempFolder.resolve("output"), dispatcher::warning);
        marks = new ProcessMarks(tempFolder);
        fixtures = new Fixtures(tempFolder);
        benchResults = new BenchResults(tempFolder);
        coverage = Scope.of(session).isMeasuring() ? new CoverageRun(session, tempFolder) : null;
    }

    public RunControl control() {
        return control;
    }

    public HomeFolder home() {
        return home;
    }

    public BuildCache cache() {
        return cache;
    }

    public Budget budget() {
        return budget;
    }

    public Dispatcher dispatcher() {
        return dispatcher;
    }

    public Fixtures fixtures() {
        return fixtures;
    }

    public BenchResults benchResults() {
        return benchResults;
    }

    /** Null unless the build measures coverage. */
    public @Nullable CoverageRun coverage() {
        return coverage;
    }

    public FailedTests failedTests() {
        return failedTests;
    }

    /** Call when all modules have ended. Empty unless {@code rune.filter} has matched nothing. */
    public Optional<String> noMatch() {
        return selection.matches.complaint(onlyFailed);
    }

    /** Call when all modules have ended. */
    public void warnOfIdleGlobs() {
        harnessGlobs.forEach((globs, matched) -> {
            if (!matched) {
                dispatcher.warning("No test class matches " + String.join(", ", globs) + " (rune.harness).");
            }
        });
    }

    /** Call when all modules have ended, also after a failure, which such an entry may have been meant to excuse. */
    public void warnOfIdleQuarantine(List<MavenProject> projects) throws IOException {
        if (quarantine.wasAsked()) {
            try (ReactorClasses classes = new ReactorClasses(projects)) {
                quarantine
                        .idleEntries(classes::methodsOf)
                        .forEach(entry -> dispatcher.warning("No test in this build's modules has the name "
                                + Words.printable(entry) + " (rune.quarantine)."));
            }
        }
    }

    /** Call when no test JVM is left, and the run has been reported. */
    @Override
    public void close() throws IOException {
        failedTests.save();
        marks.close();
        spool.close();
    }

    void stopIfFailingFast(TestResult result) {
        if (failFast && result.failsBuild()) {
            control.stop(new Stop(
                    Outcome.CANCELLED, "Stopped after " + Words.fullName(result.test()) + " failed (rune.failFast)"));
        }
    }
}
