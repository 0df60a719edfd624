package dev.rune.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.cache.key.ClassPathKey;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.JvmKey;
import dev.rune.cache.key.Roots;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Server;
import dev.rune.cache.store.Store;
import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.output.HeldOutput;
import dev.rune.model.output.StandardStream;
import dev.rune.option.OptionValues;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A module whose tests are played by the caller, with the cache around them. */
final class Checkout {
    final Path folder;
    final Map<String, String> environment = new HashMap<>();
    final Properties options = new Properties();
    long maxBytes = Long.MAX_VALUE;
    String printed = "";
    List<String> jvmOptions = List.of();
    boolean keysJvm;
    Server server;

    long daysLater;
    CachedTests running;

    private final Path home;
    private Store store;
    private final List<Access> accesses = new ArrayList<>();

    Checkout(Path folder, Path home) throws IOException {
        this.folder = Files.createDirectories(folder.resolve("target")).getParent();
        this.home = home;
    }

    Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name).normalize();
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    void writeJar(String name, long time, String... namesAndContents) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(write(name, "")))) {
            for (int i = 0; i < namesAndContents.length; i += 2) {
                ZipEntry entry = new ZipEntry(namesAndContents[i]);
                entry.setTime(time);
                jar.putNextEntry(entry);
                jar.write(namesAndContents[i + 1].getBytes(UTF_8));
            }
        }
    }

    /** As the tracer notes an access to a file. */
    void touches(Access.Kind kind, String name) {
        Path file = folder.resolve(name).normalize();
        String stamped = kind == Access.Kind.ATTRIBUTE
                ? file.getParent().toString()
                : file.toString().replaceFirst("!/.*", "");
        notes(kind, file.toString(), Access.detail(kind, stamped));
    }

    void notes(Access.Kind kind, String subject, String detail) {
        accesses.add(new Access(kind, subject, detail, System.currentTimeMillis() * 1000 + accesses.size()));
    }

    CachedTests open() throws IOException {
        store = new Store(home, maxBytes, failure -> {});
        Cache cache = new Cache(
                store,
                server == null ? null : new SharedStore(server, true, store),
                () -> System.currentTimeMillis() + TimeUnit.DAYS.toMillis(daysLater));
        Roots roots = new Roots(folder, home.resolve("repository"), Path.of(System.getProperty("java.home")));
        ClassPathKey classPath = new ClassPathKey(
                List.of(folder.resolve("target/classes"), folder.resolve("lib/target/lib.jar")), element -> true);
        return new CachedTests(
                cache,
                "a",
                new Surroundings(roots, cache.contents, environment, JvmKey.unkeyedProperties(environment)),
                new OptionValues(options, name -> null, new Properties(), "a"),
                folder,
                folder.resolve("target"),
                key -> {
                    classPath.putListing(key);
                    if (keysJvm) {
                        JvmKey.putStart(key, jvmOptions, folder, environment);
                    }
                });
    }

    Surroundings surroundings() throws IOException {
        Cache cache = new Cache(new Store(home, 0, failure -> {}), null);
        return new Surroundings(new Roots(folder, home, home), cache.contents, Map.of(), Map.of());
    }

    /** Runs the tests, whatever the cache has, and stores their pass. */
    void run(Tests tests) throws IOException {
        running = open();
        accesses.clear();
        // Files get their times from a coarser clock.
        long started = awaitTick();
        accesses.add(new Access(Access.Kind.PROPERTY, "first", "", started * 1000));
        tests.run();
        HeldOutput output = new HeldOutput(Integer.MAX_VALUE);
        output.append(StandardStream.OUT, printed);
        ReportName name = ReportName.of("a.ATest", "works");
        TestResult passed = new TestResult(
                new TestCase("id", "suite", "a.ATest", "works", Address.NONE).shownAs("it works"),
                List.of(new Attempt(Outcome.PASSED, 1234, name, Problem.NONE).withOutput(output)),
                0);
        running.save(
                List.of(Access.encode(accesses)),
                List.of(new StoredSuite(name, 1, 2000, List.of(passed))),
                folder.resolve("target/surefire-reports"));
        store.trim();
    }

    private long awaitTick() throws IOException {
        long before = Contents.changedAt(write("clock", ""));
        long now = before;
        while (now == before) {
            now = Contents.changedAt(write("clock", ""));
        }
        return now;
    }

    /** "hit", or else why not. */
    String lookUp() throws IOException {
        CachedTests cached = open();
        return cached.restore().isPresent() ? "hit" : cached.work.whyMissed();
    }

    interface Tests {
        void run() throws IOException;
    }
}
