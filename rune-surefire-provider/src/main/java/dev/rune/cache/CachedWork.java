package dev.rune.cache;

import static java.util.stream.Collectors.toSet;

import dev.rune.cache.key.Input;
import dev.rune.cache.key.Key;
import dev.rune.cache.key.Roots;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Hashes;
import dev.rune.cache.store.Uncacheable;
import dev.rune.trace.Access;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work, which is looked up in the cache in two steps. Its key finds the entries of earlier runs, and an
 * entry is a hit if everything that its run read is the same now.
 */
public final class CachedWork {

    private static final Set<Access.Kind> FILE_KINDS = EnumSet.of(
            Access.Kind.EXISTENCE,
            Access.Kind.PRESENCE,
            Access.Kind.SIZE,
            Access.Kind.CONTENT,
            Access.Kind.ARCHIVE,
            Access.Kind.LISTING);

    private final Cache cache;
    private final String unit;
    private final Surroundings now;
    final Path buildFolder;
    private final Key.Recipe recipe;
    private final Key key;
    private final String keyHash;

    /** It is read once, since another build may replace it. */
    private String @Nullable [] lastKey;

    /** For each entry under the key that was not a hit, this list has the reasons. */
    private final List<List<String>> misses = new ArrayList<>();

    private List<Input> readByHit = Collections.emptyList();

    /** The unit names the work from one build to the next, whatever its inputs are. */
    public CachedWork(Cache cache, String unit, Surroundings now, Path buildFolder, Key.Recipe recipe)
            throws IOException {
        this.cache = cache;
        this.unit = "last key of " + unit;
        this.now = now;
        this.buildFolder = buildFolder;
        this.recipe = recipe;
        key = new Key(now);
        recipe.fill(key);
        keyHash = key.hash();
    }

    /** Restores a hit, and returns true if there was one. An entry that can't be restored counts as a miss. */
    public boolean find(Restore restore) throws IOException {
        return anyHit(cache.local.entries(keyHash), restore, false)
                || (cache.shared != null
                        && !key.shortSecret().isPresent()
                        && anyHit(cache.shared.entries(keyHash), restore, true));
    }

    private boolean anyHit(List<String> hashes, Restore restore, boolean fromServer) {
        for (String hash : hashes) {
            try {
                Entry entry = Entry.read(blob(hash, fromServer));
                List<String> changes = entry.key.equals(keyHash)
                        ? entry.changes(now)
                        : Collections.singletonList("its entry is another's");
                if (changes.isEmpty()) {
                    Masks masks = new Masks(now, (kind, name) -> false);
                    try (Payload payload = new Payload(blob(entry.payload, fromServer), buildFolder, masks)) {
                        restore.from(payload);
                        readByHit = entry.inputs;
                        keepAfterHit(entry, hash, fromServer);
                        return true;
                    }
                }
                misses.add(changes);
            } catch (IOException | RuntimeException e) {
                misses.add(Collections.singletonList("its entry can't be used: " + e.getMessage()));
            }
        }
        return false;
    }

    private Path blob(String hash, boolean mayFetch) throws IOException {
        Optional<Path> blob = cache.local.blob(hash);
        if (!blob.isPresent() && mayFetch && cache.shared != null) {
            blob = cache.shared.fetch(hash);
        }
        return blob.orElseThrow(() -> new IOException("it is damaged or has been evicted"));
    }

    private void keepAfterHit(Entry entry, String hash, boolean fromServer) {
        try {
            if (cache.local.entries(keyHash).indexOf(hash) != 0) {
                cache.local.addEntry(keyHash, hash);
            }
            keepKey();
            if (cache.shared != null && !fromServer && !shortSecretIn(entry).isPresent()) {
                cache.shared.push(entry, hash, false);
            }
        } catch (IOException reported) {
            // The hit is valid without this bookkeeping, and a store that can't be written gives its own warning.
        }
    }

    /** Explains the miss by the entry that differs least, or by the key. Call after {@link #find} has returned false. */
    public String whyMissed() {
        List<String> changes =
                misses.stream().min(Comparator.comparing(List::size)).orElseGet(this::changesOfKey);
        return Input.firstChanges(changes);
    }

    /** Returns the files and folders that the run behind a hit depended on. */
    public Set<Path> filesReadByHit() {
        return readByHit.stream()
                .filter(input -> FILE_KINDS.contains(input.kind))
                .map(input -> now.roots.path(input.subject))
                .collect(toSet());
    }

    /** Returns the parts of this key, each with its hash. */
    public Map<String, String> parts() {
        return key.parts;
    }

    /** Returns the parts of the key under which the work was last stored or restored, or none if it never was. */
    public Map<String, String> lastParts() {
        if (lastKey == null) {
            lastKey = cache.local.fact(unit).orElse("").split("\0", -1);
        }
        Map<String, String> last = new HashMap<>();
        for (int i = 1; i + 1 < lastKey.length; i += 2) {
            last.put(lastKey[i], lastKey[i + 1]);
        }
        return last;
    }

    /** Restores what was stored under the {@link #lastParts} into another folder. Throws if that is gone. */
    public void restoreLast(Path folder, Restore restore) throws IOException {
        String lastHash = Hashes.of(new TreeMap<>(lastParts()));
        for (String hash : cache.local.entries(lastHash)) {
            Entry entry = Entry.read(blob(hash, false));
            if (entry.key.equals(lastHash) && entry.changes(now).isEmpty()) {
                try (Payload payload =
                        new Payload(blob(entry.payload, false), folder, new Masks(now, (kind, name) -> false))) {
                    restore.from(payload);
                    return;
                }
            }
        }
        throw new IOException("the last result has been evicted");
    }

    private List<String> changesOfKey() {
        Map<String, String> last = lastParts();
        List<String> changes = key.changesSince(last);
        return last.isEmpty() || changes.isEmpty() ? Collections.singletonList("no earlier run is stored") : changes;
    }

    private void keepKey() {
        if (!cache.local.fact(unit).orElse("").startsWith(keyHash)) {
            StringBuilder text = new StringBuilder(keyHash);
            key.parts.forEach(
                    (name, hash) -> text.append('\0').append(name).append('\0').append(hash));
            cache.local.keepFact(unit, text.toString());
        }
    }

    /** Throws if a part of the key has changed, other than the files that the work itself writes. */
    public void checkUnchanged(Predicate<Path> isOwn) throws IOException {
        Key after = new Key(now.afresh());
        recipe.fill(after);
        for (String part : after.differences(key.parts)) {
            if (!isOwn.test(now.roots.path(part))) {
                throw new Uncacheable(Roots.label(part) + " changed while it ran");
            }
        }
    }

    /** Stores work that has no input besides its key. Returns why it is kept from the shared cache, if it is. */
    public Optional<String> save(List<Output> outputs, Notes notes) throws IOException {
        return save(new ArrayList<>(), outputs, path -> false, new Masks(now, (kind, name) -> false), notes);
    }

    Optional<String> save(List<Input> read, List<Output> outputs, Predicate<Path> isOwn, Masks masks, Notes notes)
            throws IOException {
        checkUnchanged(isOwn);
        String payload = cache.local.addBlob(blob -> Payload.write(blob, notes, outputs, buildFolder, masks));
        List<Input> inputs = new ArrayList<>(read);
        inputs.addAll(masks.inputs());
        Entry entry = new Entry(keyHash, inputs, payload);
        String hash = cache.local.addBlob(entry::write);
        cache.local.addEntry(keyHash, hash);
        keepKey();
        if (cache.shared == null) {
            return Optional.empty();
        }
        Optional<String> secret = shortSecretIn(entry);
        if (!secret.isPresent()) {
            cache.shared.push(entry, hash, true);
        }
        return secret.map(name -> "it depends on " + name + ", where a secret is short enough to be guessed");
    }

    /** Names a short secret that the entry depends on. A reader of the shared cache could guess it from the hashes. */
    private Optional<String> shortSecretIn(Entry entry) {
        Optional<String> found = key.shortSecret();
        for (Input input : entry.inputs) {
            found = found.isPresent() ? found : now.shortSecretIn(input.kind, input.subject);
        }
        return found;
    }

    /** Puts the stored results of a hit back in place. */
    public interface Restore {
        void from(Payload payload) throws IOException;
    }

    /** Writes what the work stores besides its files, such as test results. */
    public interface Notes {
        void write(DataOutputStream out, Masks masks) throws IOException;
    }
}
