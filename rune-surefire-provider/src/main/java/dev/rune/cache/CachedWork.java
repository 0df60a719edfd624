package dev.rune.cache;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One piece of work, found in the cache in two steps. Its key finds the entries of earlier runs, and an entry is a hit
 * if all that it read is the same now.
 */
public final class CachedWork {
    private static final int MAX_NAMED_CHANGES = 3;

    private final Cache cache;
    private final String unit;
    private final Surroundings now;
    private final Path buildFolder;
    private final Key.Recipe recipe;
    private final Key key;
    private final String keyHash;

    /** Why each entry under the key was no hit. */
    private final List<List<String>> misses = new ArrayList<>();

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

    Path buildFolder() {
        return buildFolder;
    }

    /** Gives a hit's payload to the user, and returns what that makes of it. One that throws is a miss. */
    public <T> Optional<T> find(Use<T> use) throws IOException {
        Optional<T> hit = firstHit(cache.local.entries(keyHash), use, false);
        return hit.isPresent() || cache.shared == null || key.shortSecret().isPresent()
                ? hit
                : firstHit(cache.shared.entries(keyHash), use, true);
    }

    private <T> Optional<T> firstHit(List<String> hashes, Use<T> use, boolean fromServer) {
        for (String hash : hashes) {
            try {
                Entry entry = Entry.read(blob(hash, fromServer));
                List<String> changes = entry.key.equals(keyHash)
                        ? entry.changes(now)
                        : Collections.singletonList("its entry is another's");
                if (changes.isEmpty()) {
                    Masks masks = new Masks(now, (kind, name) -> false);
                    try (Payload payload = new Payload(blob(entry.payload, fromServer), buildFolder, masks)) {
                        T made = use.of(payload);
                        keepAfterHit(entry, hash, fromServer);
                        return Optional.of(made);
                    }
                }
                misses.add(changes);
            } catch (IOException | RuntimeException e) {
                misses.add(Collections.singletonList("its entry can't be used: " + e.getMessage()));
            }
        }
        return Optional.empty();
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
            // The store has warned, and the hit stands.
        }
    }

    /** Call after {@link #find} has found nothing. */
    public String whyMissed() {
        List<String> changes =
                misses.stream().min(Comparator.comparing(List::size)).orElseGet(this::changesOfKey);
        int more = changes.size() - MAX_NAMED_CHANGES;
        return changes.stream().limit(MAX_NAMED_CHANGES).collect(joining(", "))
                + (more > 0 ? ", and " + more + " more" : "");
    }

    private List<String> changesOfKey() {
        Map<String, String> last = new HashMap<>();
        String[] fields = cache.local.fact(unit).orElse("").split("\0", -1);
        for (int i = 1; i + 1 < fields.length; i += 2) {
            last.put(fields[i], fields[i + 1]);
        }
        List<String> changes = key.differences(last).stream()
                .map(name -> Input.describeChange(
                        Roots.label(name), !last.containsKey(name), !key.parts().containsKey(name)))
                .collect(toList());
        return last.isEmpty() || changes.isEmpty() ? Collections.singletonList("no earlier run is stored") : changes;
    }

    private void keepKey() {
        if (!cache.local.fact(unit).orElse("").startsWith(keyHash)) {
            StringBuilder text = new StringBuilder(keyHash);
            key.parts()
                    .forEach((name, hash) ->
                            text.append('\0').append(name).append('\0').append(hash));
            cache.local.keepFact(unit, text.toString());
        }
    }

    /** Throws if a part of the key has changed, other than the files that the work itself writes. */
    public void checkUnchanged(Predicate<Path> isOwn) throws IOException {
        Key after = new Key(now.afresh());
        recipe.fill(after);
        for (String part : after.differences(key.parts())) {
            if (!isOwn.test(now.roots.path(part))) {
                throw new Uncacheable(Roots.label(part) + " changed while it ran");
            }
        }
    }

    /** Stores work whose key is all that it read. Returns why it is kept from the shared cache, if it is. */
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

    /** Whoever reads a shared entry could test guesses against its hashes. */
    private Optional<String> shortSecretIn(Entry entry) {
        Optional<String> found = key.shortSecret();
        for (Input input : entry.inputs) {
            found = found.isPresent() ? found : now.shortSecretIn(input.kind, input.subject);
        }
        return found;
    }

    /** What a hit is turned into. */
    public interface Use<T> {
        T of(Payload payload) throws IOException;
    }

    /** Writes what the work has to say besides its files. */
    public interface Notes {
        void write(DataOutputStream out, Masks masks) throws IOException;
    }
}
