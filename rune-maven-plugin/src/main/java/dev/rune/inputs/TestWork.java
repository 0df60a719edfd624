package dev.rune.inputs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.rune.addons.Attachment;
import dev.rune.cache.Cache;
import dev.rune.cache.CachedTests;
import dev.rune.cache.CachedWork;
import dev.rune.cache.Payload;
import dev.rune.cache.StoredSuite;
import dev.rune.cache.key.Key;
import dev.rune.cache.store.Uncacheable;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.Modules;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.report.Suite;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One execution's tests as the cache sees them. After a miss, their JVMs record what they read. */
public final class TestWork implements Work {
    private static final Pattern REPORT_OF_CLASS = Pattern.compile("TEST-([^$-]+).*\\.xml");

    private final BuildCache cache;
    private final PlannedTests tests;
    private final SurefireSettings settings;
    private final Supplier<List<Suite>> results;
    /** The results of a hit. */
    public final List<Suite> restored = new ArrayList<>();

    private @Nullable SurefireInputs keyedInputs;
    private @Nullable WatchedReads watched;
    private @Nullable Recording recording;
    private @Nullable CachedTests stored;

    private List<Object> configuration = List.of();

    /** The results are asked for once the tests have run. */
    public TestWork(BuildCache cache, PlannedTests tests, Supplier<List<Suite>> results) {
        this.cache = cache;
        this.tests = tests;
        this.results = results;
        settings = tests.settings;
    }

    /** A configuration that was a hit earlier in the build is a hit again, as Surefire would skip it had it run the first. */
    public Lookup lookUp() {
        Lookup found = Lookup.of(this, cache);
        if (found.isHit) {
            cache.configurationsSeen.put(configuration, true);
            requireNonNull(watched).tellOfHit(requireNonNull(stored).work);
        } else {
            restored.clear();
        }
        return cache.configurationsSeen.getOrDefault(configuration, false) ? Lookup.hit(this) : found;
    }

    @Override
    public CachedWork key(Cache stores) throws IOException {
        SurefireInputs inputs = new SurefireInputs(cache, settings, tests.attachments);
        try {
            inputs.checkTraceable();
        } catch (Uncacheable e) {
            cache.round.dispatcher.notice(tests.spec.execution.label + " is not cached: " + e.getMessage() + ".");
            throw e;
        }
        configuration = List.of(tests.spec.module.key, inputs.parameters);
        if (cache.configurationsSeen.putIfAbsent(configuration, false) != null) {
            throw new Uncacheable("Surefire has already run this configuration");
        }
        stored = new CachedTests(
                stores,
                tests.spec.module.key + " " + tests.spec.key,
                inputs.surroundings(),
                tests.spec.options,
                settings.project.getBasedir().toPath(),
                Modules.buildFolder(settings.project),
                key -> fill(key, inputs));
        keyedInputs = inputs;
        watched = new WatchedReads(cache.round, settings, inputs);
        removeReportsOfDeletedClasses();
        return stored.work;
    }

    /** Restores the suites without the JVM's properties, which are not stored as they may hold secrets. */
    @Override
    public void restore(Payload payload) throws IOException {
        restored.clear();
        for (StoredSuite hit : requireNonNull(stored).restore(payload)) {
            Suite suite = new Suite(hit.name, hit.forkNumber, Map.of());
            hit.results.forEach(suite::add);
            suite.took(hit.millis);
            restored.add(suite);
        }
    }

    @Override
    public void prepare(CachedWork missed) throws IOException {
        // A watch records impact too, and one record serves both.
        recording = Recording.of(tests.attachments).orElse(null);
        if (recording == null) {
            recording = new Recording(cache, settings, requireNonNull(keyedInputs), List.of());
            tests.attachments.all.add(recording);
        }
    }

    @Override
    public Optional<String> save(CachedWork work) throws IOException {
        for (Attachment attachment : tests.attachments.all) {
            attachment.checkCacheable(true);
        }
        List<StoredSuite> suites = results.get().stream()
                .map(suite -> new StoredSuite(suite.name, suite.forkNumber, suite.millis(), suite.results()))
                .collect(toList());
        return requireNonNull(stored).save(requireNonNull(recording).records(), suites, settings.reportsFolder(1));
    }

    private void fill(Key key, SurefireInputs inputs) throws IOException {
        inputs.putSetUp(key, Set.of());
        key.put("the execution", tests.spec.key);
        tests.plan.leftOut.forEach(name -> key.put("the classes left out", name));
        for (Attachment attachment : tests.attachments.all) {
            attachment.putInto(key);
        }
        inputs.classPath.putListing(key);
    }

    /** Removes the reports of classes that are gone, because a CI server reads every report in the folder. */
    private void removeReportsOfDeletedClasses() throws IOException {
        Path classes = settings.configuration.file("testClassesDirectory");
        long buildStarted =
                settings.session.getRequest().getStartTime().toInstant().toEpochMilli();
        for (File report : requireNonNullElse(settings.reportsFolder(1).toFile().listFiles(), new File[0])) {
            Matcher name = REPORT_OF_CLASS.matcher(report.getName());
            if (name.matches()
                    && report.lastModified() < buildStarted
                    && !new File(classes.toFile(), name.group(1).replace('.', '/') + ".class").exists()) {
                Files.delete(report.toPath());
            }
        }
    }
}
