package dev.rune.provider.alone;

import static java.util.Objects.requireNonNull;

import dev.rune.agent.ProviderAgent;
import dev.rune.agent.Tracing;
import dev.rune.cache.Cache;
import dev.rune.cache.CachedTests;
import dev.rune.cache.StoredSuite;
import dev.rune.cache.key.ClassPathKey;
import dev.rune.cache.key.JvmKey;
import dev.rune.cache.key.Roots;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Store;
import dev.rune.cache.store.Uncacheable;
import dev.rune.model.ReportName;
import dev.rune.model.TestResult;
import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.HeldOutput;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.provider.surefire.SurefireParameters;
import dev.rune.provider.surefire.SystemProperties;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cache for a project without the extension. The JVM is running by then, so a hit saves only the tests' time. */
final class LoneCache {
    /** These properties of Surefire's are not keyed, because they differ in each run or don't affect the tests. */
    private static final Pattern UNKEYED = Pattern.compile(
            "pluginPid|forkNumber|forkNodeConnectionString|runStatisticsFile|mainCliOptions.*|(dev\\.)?rune\\..*");

    private static final long MAX_HELD_CHARS = 4 << 20;

    private final SurefireParameters surefire;
    private final OptionValues options;
    private final Consumer<String> say;
    private final Map<String, StoredSuite> suites = new LinkedHashMap<>();
    private @Nullable Store store;
    private @Nullable CachedTests tests;
    private List<StoredSuite> restored = Collections.emptyList();
    private long heldChars;
    private volatile boolean complete;

    LoneCache(SurefireParameters surefire, Consumer<String> say) {
        this.surefire = surefire;
        this.say = say;
        options = surefire.options();
    }

    /** Returns the results of a hit. After a miss, the run is stored as the JVM ends. */
    Optional<List<StoredSuite>> restore(@Nullable Object assigned) {
        if (!options.get(Options.CACHE)) {
            return Optional.empty();
        }
        Optional<Tracing> tracing = Tracing.ofThisJvm();
        if (!tracing.isPresent()) {
            say.accept(agentIsMissing());
            return Optional.empty();
        }
        // The JDK reads its security settings only once, so make it do that before the look-up pauses the tracer.
        new SecureRandom().nextBytes(new byte[1]);
        tracing.get().untraced(() -> lookUp(assigned, tracing.get()));
        return restored.isEmpty() ? Optional.empty() : Optional.of(restored);
    }

    boolean isRecording() {
        return tests != null;
    }

    void suiteStarted(String suite, ReportName name) {
        suites.putIfAbsent(suite, new StoredSuite(name, 1, 0, new ArrayList<>()));
    }

    void decided(TestResult result) {
        if (isRecording()) {
            CapturedOutput output = result.first().output;
            heldChars += output instanceof HeldOutput ? ((HeldOutput) output).length() : 0;
            if (heldChars <= MAX_HELD_CHARS) {
                requireNonNull(suites.get(result.test.suite)).results.add(result);
            }
        }
    }

    void suiteFinished(String suite, long millis) {
        suites.computeIfPresent(suite, (same, open) -> new StoredSuite(open.name, 1, millis, open.results));
    }

    /** Notes that every test has its result, without which the run is not stored. */
    void completed() {
        complete = true;
    }

    private void lookUp(@Nullable Object assigned, Tracing tracing) {
        try {
            checkCacheable(assigned);
            CachedTests found = open(tracing);
            restored = found.restore().orElse(restored);
            if (restored.isEmpty()) {
                explain(say, "The tests run: " + found.work.whyMissed());
                tests = found;
                tracing.atExit(record -> save(found, record));
            }
        } catch (IOException | RuntimeException e) {
            say.accept("The tests are not cached: " + Uncacheable.reason(e) + ".");
        }
    }

    private void checkCacheable(@Nullable Object assigned) throws IOException {
        JvmKey.checkSystem();
        JvmKey.checkTraceable(jdk());
        if (options.get(Options.CACHE_EXCLUDE)) {
            throw new Uncacheable("rune.cache.exclude is set");
        }
        if (booterPath("reportsDirectory").endsWith("failsafe-reports") && !options.get(Options.CACHE_FAILSAFE)) {
            throw new Uncacheable("they are Failsafe's, and rune.cache.failsafe is not set");
        }
        if (assigned != null && !(assigned instanceof Class) && !surefire.isComplete(assigned)) {
            throw new Uncacheable("with a forkCount above 1, a JVM does not know its classes beforehand");
        }
    }

    private CachedTests open(Tracing tracing) throws IOException {
        Path basedir = Paths.get(System.getProperty("basedir", "")).toAbsolutePath();
        Path project = basedir;
        while (project.getParent() != null && Files.isRegularFile(project.resolveSibling("pom.xml"))) {
            project = project.getParent();
        }
        Path repository = Paths.get(System.getProperty("localRepository", "/"));
        Roots roots = new Roots(project, repository, jdk());
        store = new Store(
                options.get(Options.HOME)
                        .orElseThrow(IllegalStateException::new)
                        .toAbsolutePath(),
                options.get(Options.CACHE_MAX_SIZE),
                unwritable -> {});
        Cache cache = new Cache(store, null);

        List<Path> elements = new ArrayList<>();
        while (surefire.property("classPathUrl." + elements.size()) != null) {
            elements.add(booterPath("classPathUrl." + elements.size()));
        }
        ClassPathKey classPath = new ClassPathKey(elements, element -> !element.startsWith(repository));
        tracing.takeAsListed(classPath.listed());
        Map<String, String> environment = new HashMap<>(System.getenv());
        Map<String, String> booter = new TreeMap<>(surefire.properties());
        List<String> arguments = ManagementFactory.getRuntimeMXBean().getInputArguments();
        return new CachedTests(
                cache,
                roots.name(booterPath("reportsDirectory")) + " alone " + surefire.property("forkTestSet"),
                new Surroundings(roots, cache.contents, environment, systemProperties()),
                options,
                basedir,
                requireNonNull(booterPath("testClassesDirectory").getParent()),
                key -> {
                    JvmKey.putJdk(key, jdk());
                    JvmKey.putStart(key, arguments, Paths.get("").toAbsolutePath(), environment);
                    classPath.putListing(key);
                    booter.forEach((name, value) -> {
                        // Test classes (tc.N) are keyed by name, as N depends on the file system's order.
                        if (!UNKEYED.matcher(name).matches()) {
                            key.put(name.startsWith("tc.") ? "the test class " + value : "Surefire's " + name, value);
                        }
                    });
                });
    }

    private void save(CachedTests found, byte[] record) {
        try {
            if (heldChars > MAX_HELD_CHARS) {
                throw new Uncacheable("they print more than 4 MB");
            }
            if (complete) {
                found.save(
                        Collections.singletonList(record),
                        new ArrayList<>(suites.values()),
                        booterPath("reportsDirectory"));
                requireNonNull(store).trim();
            }
        } catch (IOException | RuntimeException e) {
            // Surefire's channel has closed by now, so the message goes straight to standard error.
            explain(
                    new PrintStream(new FileOutputStream(FileDescriptor.err), true)::println,
                    "The tests are not cached: " + Uncacheable.reason(e));
        }
    }

    private void explain(Consumer<String> target, String text) {
        if (options.get(Options.EXPLAIN)) {
            target.accept(text.replaceAll("\\p{Cc}", "?") + ".");
        }
    }

    private static Map<String, String> systemProperties() {
        Map<String, String> properties = SystemProperties.copy();
        // These properties name Surefire's temporary files, which differ in each run.
        properties.keySet().removeAll(Arrays.asList("sun.java.command", "surefire.real.class.path"));
        return properties;
    }

    private Path booterPath(String name) {
        return Paths.get(requireNonNull(surefire.property(name), name));
    }

    private static Path jdk() {
        return Paths.get(System.getProperty("java.home"));
    }

    private static String agentIsMissing() {
        String jar = ProviderAgent.jar()
                .toString()
                .replaceFirst(".*(?=/dev/rune/)", Matcher.quoteReplacement("${settings.localRepository}"));
        return String.format(
                "rune.cache needs Rune's agent to see what tests read. Add to Surefire's configuration, before any other"
                        + " options:%n  <argLine>\"-javaagent:%s\"</argLine>",
                jar);
    }
}
