package dev.rune.cache;

import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    /** An entry is found only under a key of its own format. Format 1 did not record all that tests can see. */
    static final int FORMAT = 2;

    private final Surroundings now;
    private final SortedMap<String, String> parts = new TreeMap<>();
    private @Nullable String shortSecret;

    Key(Surroundings now) {
        this.now = now;
        put("the cache's format", Integer.toString(FORMAT));
    }

    public Roots roots() {
        return now.roots;
    }

    public Contents contents() {
        return now.contents;
    }

    /** Values that are given one name count in their order. */
    public void put(String name, String value) {
        if (Secrets.holdsShortOne(value)) {
            shortSecret = name;
        }
        parts.merge(name, Hashes.of(now.roots.hide(value)), (earlier, later) -> Hashes.of(earlier + later));
    }

    /** Of a folder, every file under it. */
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

    /** Takes a hash, or nothing where only the name counts. */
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
    Optional<String> shortSecret() {
        return Optional.ofNullable(shortSecret);
    }

    String hash() {
        return Hashes.of(parts);
    }

    SortedMap<String, String> parts() {
        return parts;
    }

    /** The names of the parts that differ from the given ones. */
    SortedSet<String> differences(Map<String, String> other) {
        SortedSet<String> names = new TreeSet<>(parts.keySet());
        names.addAll(other.keySet());
        names.removeIf(name -> Objects.equals(parts.get(name), other.get(name)));
        return names;
    }

    /** Fills a key in. It is asked again after the work, to see that nothing changed meanwhile. */
    public interface Recipe {
        void fill(Key key) throws IOException;
    }
}
