package dev.rune.cache.key;

import static java.util.stream.Collectors.toSet;

import dev.rune.cache.store.Hashes;
import dev.rune.cache.store.Store;
import dev.rune.cache.store.Uncacheable;
import dev.rune.scan.ClassApi;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Hashes the contents of files. A hash is reused only while the file has the same {@link FileStamp}. */
public final class Contents {
    static final String ABSENT = "absent";

    private static final long MAX_FILE_BYTES = 1L << 31;
    private static final int MAX_FILES = 200_000;

    /** Some file systems keep times in whole seconds, so a file younger than this could change again unnoticed. */
    public static final long SETTLED_MILLIS = 2000;

    private final Store store;
    final LongSupplier clock;
    private final Map<String, String> facts;

    public Contents(Store store, LongSupplier clock) {
        this(store, clock, new ConcurrentHashMap<>());
    }

    /** The facts may be those of an earlier build in this process. */
    public Contents(Store store, LongSupplier clock, Map<String, String> facts) {
        this.facts = facts;
        this.store = store;
        this.clock = clock;
    }

    /** The regular files under a folder, by their path from it. Links are followed. */
    public static SortedSet<String> filesIn(Path folder) throws IOException {
        SortedSet<String> names = new TreeSet<>();
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.find(
                    folder, Integer.MAX_VALUE, (file, is) -> is.isRegularFile(), FileVisitOption.FOLLOW_LINKS)) {
                files.limit(MAX_FILES + 1)
                        .forEach(file -> names.add(folder.relativize(file).toString()));
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
        if (names.size() > MAX_FILES) {
            throw new Uncacheable(folder + " has more than " + MAX_FILES + " files");
        }
        return names;
    }

    public static long changedAt(Path file, LinkOption... options) throws IOException {
        return ((FileTime) Files.getAttribute(file, "unix:ctime", options)).toMillis();
    }

    /** Returns the hash of a file's bytes, or of the names in a folder. */
    public String of(Path file) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(file, BasicFileAttributes.class);
        } catch (IOException notThere) {
            return ABSENT;
        }
        if (!Files.isReadable(file)) {
            return "unreadable";
        }
        if (attributes.isDirectory()) {
            try (Stream<Path> children = Files.list(file)) {
                return ofNames(children.map(child -> String.valueOf(child.getFileName()))
                        .collect(toSet()));
            }
        }
        if (!attributes.isRegularFile() || attributes.size() > MAX_FILE_BYTES) {
            throw new Uncacheable(file + " is not a regular file of up to 2 GB");
        }
        return remembered("bytes", file, false, () -> {
            try (InputStream in = Files.newInputStream(file)) {
                return BuildStamps.hash(file, file.toString(), in);
            }
        });
    }

    /** Returns the hash of a class's API, which is empty for a class that no source can name. */
    String ofApi(byte[] classFile, boolean forProcessors) throws IOException {
        String key = "api " + forProcessors + Hashes.of(new ByteArrayInputStream(classFile));
        String known = facts.get(key);
        if (known == null) {
            ClassApi api = new ClassApi(classFile, forProcessors);
            known = api.isLocal() ? "" : Hashes.of(new ByteArrayInputStream(api.outline()));
            facts.put(key, known);
        }
        return known;
    }

    public static String ofNames(Set<String> names) {
        return Hashes.of("/" + String.join("/", new TreeSet<>(names)));
    }

    /** Hashes an archive. A jar that may be rebuilt is hashed by its entries, so that their times don't count. */
    public String ofArchive(Path archive, Roots roots) throws IOException {
        if (!Files.isRegularFile(archive)) {
            return of(archive);
        }
        if (roots.isRelease(archive) || !archive.toString().matches(".*\\.[jwe]ar")) {
            return remembered("bytes", archive, true, () -> Hashes.of(archive));
        }
        return remembered("entries", archive, true, () -> {
            try {
                return Hashes.of(ofEntries(archive, name -> true));
            } catch (ZipException notAnArchive) {
                return Hashes.of(archive);
            }
        });
    }

    /** Hashes the wanted entries of an archive, by their names. */
    SortedMap<String, String> ofEntries(Path archive, Predicate<String> wanted) throws IOException {
        SortedMap<String, String> hashes = new TreeMap<>();
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (wanted.test(entry.getName())) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        hashes.put(entry.getName(), BuildStamps.hash(archive, entry.getName(), in));
                    }
                }
            }
        }
        return hashes;
    }

    /**
     * Computes a fact about a file, or reuses the earlier answer if the file is unchanged.
     *
     * @param lasting true to store the answer for later builds too
     */
    public String remembered(String what, Path file, boolean lasting, Fact fact) throws IOException {
        Optional<String> stamp = new FileStamp(file).ifSettled(clock.getAsLong(), SETTLED_MILLIS);
        if (!stamp.isPresent()) {
            return fact.workOut();
        }

        String key = Key.FORMAT + what + stamp.get() + file;
        String known = facts.get(key);
        if (known == null) {
            Optional<String> stored = lasting ? store.fact(key) : Optional.empty();
            known = stored.isPresent() ? stored.get() : fact.workOut();
            if (lasting && !stored.isPresent()) {
                store.keepFact(key, known);
            }
            facts.put(key, known);
        }
        return known;
    }

    /** Computes a value that depends only on a file's content. */
    public interface Fact {
        String workOut() throws IOException;
    }
}
