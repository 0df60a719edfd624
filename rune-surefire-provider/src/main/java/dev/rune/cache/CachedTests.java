package dev.rune.cache;

import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One execution's tests in the cache, with or without the extension. */
public final class CachedTests {
    /** What Rune and Surefire write among the reports. They hold the JVM's properties. */
    private static final Pattern RUNNERS_REPORT =
            Pattern.compile("TEST-.*\\.xml|.*\\.txt|.*\\.dump(stream)?|failsafe-summary.*");

    /** The options with which the same tests can end differently. */
    private static final List<Option<?>> KEYED_OPTIONS =
            Arrays.asList(Options.SCHEDULE, Options.LEAKS, Options.TIMEOUT, Options.TEST_TIMEOUT);

    private final Store store;
    private final CachedWork work;
    private final Surroundings all;
    private final Declarations declared;

    public CachedTests(
            Cache cache,
            String unit,
            Surroundings now,
            OptionValues options,
            Path basedir,
            Path buildFolder,
            Key.Recipe recipe)
            throws IOException {
        store = cache.local;
        declared = new Declarations(options, basedir);
        all = now.ignoring(declared::ignores);
        // As accesses are, so that a link on the way to the checkout makes no difference.
        Path folder = now.roots.path(now.roots.name(buildFolder));
        work = new CachedWork(cache, unit, all, folder, key -> {
            KEYED_OPTIONS.forEach(option -> key.put(option.name(), String.valueOf(options.get(option))));
            declared.putInto(key);
            recipe.fill(key);
        });
    }

    /** On a hit, the files that the tests left are back in the build folder. */
    public Optional<List<StoredSuite>> restore() throws IOException {
        return work.find(payload -> {
            List<StoredSuite> suites =
                    StoredSuite.read(payload.notes(), payload.masks(), new StoredOutput.Unpacker(store.draft()));
            payload.restore();
            return suites;
        });
    }

    public String whyMissed() {
        return work.whyMissed();
    }

    /** Call after a complete, clean pass, with the record of each of its JVMs. Returns as {@link CachedWork#save} does. */
    public Optional<String> save(List<byte[]> records, List<StoredSuite> suites, Path reportsFolder)
            throws IOException {
        List<Access> accesses = new ArrayList<>();
        for (byte[] record : records) {
            accesses.addAll(Access.decode(record));
        }
        // Whether the folder is there yet depends on when the first report is written.
        accesses.removeIf(access -> (access.kind() == Access.Kind.EXISTENCE || access.kind() == Access.Kind.GLANCE)
                && all.roots.name(access.subject()).equals(all.roots.name(reportsFolder)));
        Path reports = all.roots.path(all.roots.name(reportsFolder));
        Footprint footprint = new Footprint(
                accesses,
                all.afresh(),
                declared,
                work.buildFolder(),
                file -> reports.equals(file.getParent())
                        && RUNNERS_REPORT
                                .matcher(String.valueOf(file.getFileName()))
                                .matches());
        return work.save(
                footprint.inputs(),
                footprint.outputs(),
                footprint::isOwn,
                new Masks(all, (kind, name) -> accesses.stream().anyMatch(access -> reads(access, kind, name))),
                (out, masks) -> StoredSuite.write(suites, out, masks));
    }

    private static boolean reads(Access access, Access.Kind kind, String name) {
        Access.Kind listing = kind == Access.Kind.VARIABLE ? Access.Kind.VARIABLES : Access.Kind.PROPERTIES;
        return access.kind() == kind
                ? access.subject().equals(name)
                : access.kind() == listing && Surroundings.isListed(name, access.subject());
    }
}
