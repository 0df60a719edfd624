package dev.rune.worker;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.rune.cache.Cache;
import dev.rune.cache.CachedTests;
import dev.rune.cache.JvmKey;
import dev.rune.cache.StoredSuite;
import dev.rune.cache.Uncacheable;
import dev.rune.coverage.ModuleCoverage;
import dev.rune.dispatch.Suite;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Modules;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.workload.ExecutionRecord;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** One execution's use of the cache. Whatever goes wrong here, the tests run. */
final class ExecutionCache {
    private static final Pattern REPORT_OF_CLASS = Pattern.compile("TEST-([^$-]+).*\\.xml");

    private final ExecutionContext context;
    private final ExecutionRecord record;
    private final Recording recording;
    private @Nullable CachedTests tests;

    ExecutionCache(ExecutionContext context, ExecutionRecord record) {
        this.context = context;
        this.record = record;
        recording = context.recording;
    }

    /** Returns true if the tests need not run. Otherwise their JVMs will be recorded, if they can be cached. */
    boolean restore() {
        GoalConfiguration configuration = context.settings.configuration();
        if (!Files.isDirectory(configuration.file("testClassesDirectory"))
                && configuration.texts("dependenciesToScan").isEmpty()) {
            return false;
        }
        try {
            checkWanted();
            return lookUp(context.run.cache.open());
        } catch (IOException | RuntimeException e) {
            explain("is not cached: " + Uncacheable.reason(e));
            return false;
        }
    }

    /** Call after a run in which nothing was lost. */
    void save() {
        if (tests == null) {
            return;
        }
        if (!recording.anyJvm()) {
            explain("is not cached: it started no test JVM");
            return;
        }
        try {
            ModuleCoverage coverage = context.extras.coverage();
            if (coverage != null && coverage.anyFromChildren()) {
                throw new Uncacheable("programs that it started add to its coverage");
            }
            tests.save(
                            recording.records(),
                            record.suites().stream()
                                    .map(suite -> new StoredSuite(
                                            suite.name(), suite.forkNumber(), suite.millis(), suite.results()))
                                    .collect(toList()),
                            context.settings.reportsFolder(1))
                    .ifPresent(why -> explain("is not shared: " + why));
        } catch (IOException | RuntimeException e) {
            explain("is not cached: " + Uncacheable.reason(e));
        }
    }

    private void checkWanted() throws Uncacheable {
        OptionValues options = context.options;
        if (context.settings.goal() instanceof OwnGoal) {
            throw new Uncacheable("only Surefire's and Failsafe's tests are");
        }
        if (!options.get(Options.CACHE)) {
            throw new Uncacheable("rune.cache is off");
        }
        if (options.get(Options.CACHE_EXCLUDE)) {
            throw new Uncacheable("rune.cache.exclude is set");
        }
        if (SurefireSettings.isFailsafe(context.settings.goal()) && !options.get(Options.CACHE_FAILSAFE)) {
            throw new Uncacheable("its tests are Failsafe's, and rune.cache.failsafe is not set");
        }
        if (context.extras.hasFixtures()) {
            throw new Uncacheable("what its fixtures do is not recorded");
        }
        if (!context.settings
                .configuration()
                .items("additionalClasspathDependencies")
                .isEmpty()) {
            throw new Uncacheable("only Surefire knows the files of its additionalClasspathDependencies");
        }
        if (context.run.selection.isFiltering() || context.run.selection.isListing()) {
            throw new Uncacheable("rune.filter or rune:list asks for a real run");
        }
        if (context.settings.isDebugged() || context.run.onlyFailed || options.get(Options.REPEAT) > 1) {
            throw new Uncacheable("a debugger, rune.failed or rune.repeat asks for a real run");
        }
    }

    private boolean lookUp(Cache cache) throws IOException {
        SurefireInputs inputs = new SurefireInputs(context);
        try {
            JvmKey.checkTraceable(inputs.jdk);
        } catch (Uncacheable e) {
            context.run.dispatcher.notice(context.execution.label() + " is not cached: " + e.getMessage() + ".");
            return false;
        }
        // Surefire skips a configuration that it has run before in the build, but it has not seen one that was a hit.
        List<Object> configuration = List.of(context.moduleKey, inputs.parameters);
        Boolean earlierWasHit = context.run.configurationsSeen.putIfAbsent(configuration, false);
        if (earlierWasHit != null) {
            return earlierWasHit;
        }
        MavenProject project = context.session.getCurrentProject();
        CachedTests found = new CachedTests(
                cache,
                context.moduleKey + " " + context.executionKey,
                inputs.surroundings(),
                context.options,
                project.getBasedir().toPath(),
                Modules.buildFolder(project),
                inputs);
        removeReportsOfDeletedClasses();
        Optional<List<StoredSuite>> hit = found.restore();
        if (hit.isPresent()) {
            context.run.configurationsSeen.put(configuration, true);
            hit.get().forEach(this::report);
        } else {
            explain("runs: " + found.whyMissed());
            recording.start(inputs.classPath.listed());
            tests = found;
        }
        return hit.isPresent();
    }

    /** The JVM's properties are not stored, as they may hold secrets. */
    private void report(StoredSuite stored) {
        Suite suite = new Suite(stored.name(), stored.forkNumber(), Map.of());
        stored.results().forEach(suite::add);
        suite.took(stored.millis());
        record.addCached(suite);
    }

    /** A CI server reads every report in the folder. */
    private void removeReportsOfDeletedClasses() throws IOException {
        Path classes = context.settings.configuration().file("testClassesDirectory");
        long buildStarted =
                context.session.getRequest().getStartTime().toInstant().toEpochMilli();
        for (File report :
                requireNonNullElse(context.settings.reportsFolder(1).toFile().listFiles(), new File[0])) {
            Matcher name = REPORT_OF_CLASS.matcher(report.getName());
            if (name.matches()
                    && report.lastModified() < buildStarted
                    && !new File(classes.toFile(), name.group(1).replace('.', '/') + ".class").exists()) {
                Files.delete(report.toPath());
            }
        }
    }

    private void explain(String text) {
        context.run.cache.explain(context.options, context.execution.label(), text);
    }
}
