package dev.rune.cache;

import dev.rune.cache.key.Declarations;
import dev.rune.cache.key.Key;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Store;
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
    /** Matches the reports that Rune and Surefire write. These are not stored, as they hold the JVM's properties. */
    private static final Pattern RUNNERS_REPORT =
            Pattern.compile("TEST-.*\\.xml|.*\\.txt|.*\\.dump(stream)?|failsafe-summary.*");

    /** These options are part of the key, because they can change how the same tests end. */
    private static final List<Option<?>> KEYED_OPTIONS =
            Arrays.asList(Options.SCHEDULE, Options.LEAKS, Options.TIMEOUT, Options.TEST_TIMEOUT);

    private final Store store;
    public final CachedWork work;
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
        // The folder is normalised as accessed paths are, so that a link above the checkout makes no difference.
        Path folder = now.roots.path(now.roots.name(buildFolder));
        work = new CachedWork(cache, unit, all, folder, key -> {
            putOptions(key, options);
            declared.putInto(key);
            recipe.fill(key);
        });
    }

    public static void putOptions(Key key, OptionValues options) {
        KEYED_OPTIONS.forEach(option -> key.put(option.name, String.valueOf(options.get(option))));
    }

    /** Puts the files that the tests left back into the build folder, and returns their results. */
    public List<StoredSuite> restore(Payload payload) throws IOException {
        List<StoredSuite> suites =
                StoredSuite.read(payload.notes, payload.masks, new StoredOutput.Unpacker(store.draft()));
        payload.restore();
        return suites;
    }

    /** Looks the tests up, and restores a hit. */
    public Optional<List<StoredSuite>> restore() throws IOException {
        List<StoredSuite> suites = new ArrayList<>();
        return work.find(payload -> suites.addAll(restore(payload))) ? Optional.of(suites) : Optional.empty();
    }

    /** Stores a complete, clean pass, given each JVM's record. Returns why it is kept from the shared cache, if it is. */
    public Optional<String> save(List<byte[]> records, List<StoredSuite> suites, Path reportsFolder)
            throws IOException {
        List<Access> accesses = new ArrayList<>();
        for (byte[] record : records) {
            accesses.addAll(Access.decode(record));
        }
        // Probes of the reports folder are no input: its existence depends on when the first report is written.
        accesses.removeIf(access -> (access.kind == Access.Kind.EXISTENCE || access.kind == Access.Kind.GLANCE)
                && all.roots.name(access.subject).equals(all.roots.name(reportsFolder)));
        Path reports = all.roots.path(all.roots.name(reportsFolder));
        Footprint footprint = new Footprint(
                accesses,
                all.afresh(),
                declared,
                work.buildFolder,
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
        return access.kind == kind
                ? access.subject.equals(name)
                : access.kind == listing && Surroundings.isListed(name, access.subject);
    }
}
