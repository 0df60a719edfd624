package dev.rune.cache.key;

import static java.util.stream.Collectors.toList;

import dev.rune.cache.store.Hashes;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is known of some work before it runs. Each part has a name, so that a miss can be explained. */
public final class Key {
    /** The format is part of every key, so entries of another format miss. Format 1 did not record all that tests see. */
    static final int FORMAT = 2;

    private final Surroundings now;
    public final SortedMap<String, String> parts = new TreeMap<>();
    private @Nullable String shortSecret;

    public Key(Surroundings now) {
        this.now = now;
        put("the cache's format", Integer.toString(FORMAT));
    }

    public Roots roots() {
        return now.roots;
    }

    public Contents contents() {
        return now.contents;
    }

    /** Adds a value to the named part. If a part gets several values, their order counts. */
    public void put(String name, String value) {
        if (Secrets.holdsShortOne(value)) {
            shortSecret = name;
        }
        parts.merge(name, Hashes.of(now.roots.hide(value)), (earlier, later) -> Hashes.of(earlier + later));
    }

    /** Adds the content of a file, or of every file under a folder. */
    public void putContent(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            putFiles(path, name -> true);
        } else {
            parts.put(now.roots.name(path), now.contents.of(path));
        }
    }

    public void putFiles(Path folder, Predicate<String> wanted) throws IOException {
        String prefix = now.roots.name(folder) + "/";
        for (String name : Contents.filesIn(folder)) {
            if (wanted.test(name)) {
                parts.put(prefix + name, now.contents.of(folder.resolve(name)));
            }
        }
    }

    public void putArchive(Path archive) throws IOException {
        parts.put(now.roots.name(archive), now.contents.ofArchive(archive, now.roots));
    }

    /** Adds a part that is hashed already. The hash is empty if only the part's name counts. */
    void putHashed(String name, String hash) {
        parts.put(name, hash);
    }

    void putSetting(Access.Kind kind, String name) throws IOException {
        now.shortSecretIn(kind, name).ifPresent(found -> shortSecret = found);
        parts.put(
                (kind == Access.Kind.VARIABLE ? "the environment variable " : "the property ") + name,
                now.state(kind, name, ""));
    }

    /** The name of a part that holds a secret short enough to be guessed from the key. */
    public Optional<String> shortSecret() {
        return Optional.ofNullable(shortSecret);
    }

    public String hash() {
        return Hashes.of(parts);
    }

    /** The names of the parts that differ from the given ones. */
    public SortedSet<String> differences(Map<String, String> other) {
        return differences(parts, other);
    }

    /** Says of each part that differs from the earlier ones whether it is new, is gone or has changed. */
    public List<String> changesSince(Map<String, String> earlier) {
        return differences(earlier).stream()
                .map(name ->
                        Input.describeChange(Roots.label(name), !earlier.containsKey(name), !parts.containsKey(name)))
                .collect(toList());
    }

    public static SortedSet<String> differences(Map<String, String> parts, Map<String, String> other) {
        SortedSet<String> names = new TreeSet<>(parts.keySet());
        names.addAll(other.keySet());
        names.removeIf(name -> Objects.equals(parts.get(name), other.get(name)));
        return names;
    }

    /** Fills in a key. A recipe is called again after the work, to check that no part has changed meanwhile. */
    public interface Recipe {
        void fill(Key key) throws IOException;
    }
}
