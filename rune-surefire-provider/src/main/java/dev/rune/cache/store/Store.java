package dev.rune.cache.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The local store. A blob is named by its hash, and any other file starts with the hash of its text, so damage is
 * detected. Every file is put in place by one rename, so builds can share the store without locks.
 */
public final class Store {
    public static final String BLOB = ".blob";
    public static final String INDEX = ".index";

    /** The folder's name has the layout's version. The entries' format has its own version, which is in their keys. */
    private static final String FOLDER = "cache/v1";

    private static final String FACT = ".fact";
    private static final int MAX_ENTRIES_OF_KEY = 16;
    private static final long MAX_TEXT_BYTES = 64 << 20;
    private static final long DRAFT_LIFE_MILLIS = TimeUnit.HOURS.toMillis(1);

    private final Path root;
    private final long maxBytes;
    private final Consumer<IOException> unwritable;
    private volatile boolean grown;

    public Store(Path home, long maxBytes, Consumer<IOException> unwritable) {
        root = home.resolve(FOLDER);
        this.maxBytes = maxBytes;
        this.unwritable = unwritable;
    }

    /** Evicts what was used longest ago, until the store is within its bound. */
    public void trim() {
        if (!grown) {
            return;
        }
        grown = false;
        Map<File, Long> usedAt = new HashMap<>();
        long size = 0;
        // java.io.File is used because it does not throw when another build removes a file meanwhile.
        for (File folder : children(root.toFile())) {
            for (File file : children(folder)) {
                long modified = file.lastModified();
                if (!file.getName().endsWith(".tmp") || System.currentTimeMillis() - modified > DRAFT_LIFE_MILLIS) {
                    usedAt.put(file, modified);
                    size += file.length();
                }
            }
        }
        List<File> oldestFirst = new ArrayList<>(usedAt.keySet());
        oldestFirst.sort(Comparator.comparing(usedAt::get));
        for (Iterator<File> next = oldestFirst.iterator(); size > maxBytes && next.hasNext(); ) {
            File file = next.next();
            long length = file.length();
            size -= file.delete() || !file.exists() ? length : 0;
        }
    }

    private static File[] children(File folder) {
        File[] children = folder.listFiles();
        return children == null ? new File[0] : children;
    }

    /** Returns the blob's file, or empty if it is missing or damaged. */
    public Optional<Path> blob(String hash) throws IOException {
        Path file = file(hash + BLOB);
        if (!Files.isRegularFile(file) || !Hashes.of(file).equals(hash)) {
            return Optional.empty();
        }
        touch(file);
        return Optional.of(file);
    }

    /** Stores the bytes that the content writes, and returns their hash. */
    public String addBlob(Content content) throws IOException {
        Path draft = draft();
        try {
            content.writeTo(draft);
            String hash = Hashes.of(draft);
            publish(draft, hash + BLOB);
            return hash;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The hashes of a key's entries, the newest first. */
    public List<String> entries(String key) {
        return entriesIn(text(key + INDEX).orElse(""));
    }

    public void addEntry(String key, String entry) throws IOException {
        keepText(key + INDEX, withEntry(entries(key), entry));
    }

    public static List<String> entriesIn(String index) {
        return Arrays.stream(index.split("\n", -1))
                .filter(Hashes::isHash)
                .limit(MAX_ENTRIES_OF_KEY)
                .collect(toList());
    }

    public static String withEntry(List<String> entries, String newest) {
        return Stream.concat(Stream.of(newest), entries.stream())
                .distinct()
                .limit(MAX_ENTRIES_OF_KEY)
                .collect(joining("\n"));
    }

    public Optional<String> fact(String key) {
        return text(Hashes.of(key) + FACT);
    }

    /** Stores a fact. A failure to write is reported and not thrown, because a lost fact only costs time. */
    public void keepFact(String key, String fact) {
        try {
            keepText(Hashes.of(key) + FACT, fact);
        } catch (IOException e) {
            unwritable.accept(e);
        }
    }

    public static Optional<String> readText(Path file) throws IOException {
        if (Files.size(file) > MAX_TEXT_BYTES) {
            return Optional.empty();
        }
        String[] hashAndText = new String(Files.readAllBytes(file), UTF_8).split("\n", 2);
        return hashAndText.length == 2 && hashAndText[0].equals(Hashes.of(hashAndText[1]))
                ? Optional.of(hashAndText[1])
                : Optional.empty();
    }

    public static void writeText(Path file, String text) throws IOException {
        Files.write(file, (Hashes.of(text) + "\n" + text).getBytes(UTF_8));
    }

    /** Creates an empty file on the store's file system, from where one rename can put it in place. */
    public Path draft() throws IOException {
        try {
            return Files.createFile(
                    Files.createDirectories(root.resolve("drafts")).resolve(UUID.randomUUID() + ".tmp"));
        } catch (IOException e) {
            unwritable.accept(e);
            throw e;
        }
    }

    private Optional<String> text(String name) {
        try {
            Optional<String> text = readText(file(name));
            touch(file(name));
            return text;
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    private void keepText(String name, String text) throws IOException {
        Path draft = draft();
        try {
            writeText(draft, text);
            publish(draft, name);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void publish(Path draft, String name) throws IOException {
        Path file = file(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        grown = true;
    }

    /** Marks a file as recently used. A failure is ignored, so that a read-only store still gives hits. */
    private static void touch(Path file) {
        file.toFile().setLastModified(System.currentTimeMillis());
    }

    private Path file(String name) {
        return root.resolve(name.substring(0, 2)).resolve(name);
    }

    /** Writes the bytes of a blob. */
    public interface Content {
        void writeTo(Path file) throws IOException;
    }
}
