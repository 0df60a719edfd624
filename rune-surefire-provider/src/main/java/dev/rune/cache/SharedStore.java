package dev.rune.cache;

import dev.rune.cache.store.Hashes;
import dev.rune.cache.store.Server;
import dev.rune.cache.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A copy of the store's files in one flat folder on a server. Each download is checked before it is used. */
public final class SharedStore {
    /** Names on the server start with the layout's version, which is the same as the local store's. */
    private static final String PREFIX = "v1-";

    private final Server server;
    private final boolean pushes;
    private final Store local;

    /** If the server withholds a key's index, a push extends the last one seen, so that other entries stay listed. */
    private final Map<String, List<String>> lastIndexes = new ConcurrentHashMap<>();

    public SharedStore(Server server, boolean pushes, Store local) {
        this.server = server;
        this.pushes = pushes;
        this.local = local;
    }

    List<String> entries(String key) throws IOException {
        String name = PREFIX + key + Store.INDEX;
        Path draft = local.draft();
        try {
            Optional<String> index = server.get(name, draft) ? Store.readText(draft) : Optional.of("");
            if (!index.isPresent()) {
                server.sentDamaged(name);
            }
            List<String> entries = Store.entriesIn(index.orElse(""));
            return lastIndexes.merge(key, entries, (earlier, fresh) -> fresh.isEmpty() ? earlier : fresh);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    Optional<Path> fetch(String hash) throws IOException {
        String name = PREFIX + hash + Store.BLOB;
        local.addBlob(draft -> {
            if (!server.get(name, draft)) {
                throw new IOException("the shared cache lacks a part of it");
            }
            if (!Hashes.of(draft).equals(hash)) {
                server.sentDamaged(name);
                throw new IOException("the shared cache sent it damaged");
            }
        });
        return local.blob(hash);
    }

    /**
     * Uploads an entry. The index is sent last, so that it never names a file that the server lacks.
     *
     * @param fresh true to send the entry even if the index lists it, because the server's copy was unusable
     */
    void push(Entry entry, String hash, boolean fresh) throws IOException {
        List<String> entries = pushes ? entries(entry.key) : Collections.emptyList();
        if (pushes && (fresh || !entries.contains(hash)) && pushBlob(entry.payload) && pushBlob(hash)) {
            Path draft = local.draft();
            try {
                Store.writeText(draft, Store.withEntry(entries, hash));
                server.put(PREFIX + entry.key + Store.INDEX, draft);
            } finally {
                Files.deleteIfExists(draft);
            }
        }
    }

    private boolean pushBlob(String hash) throws IOException {
        Optional<Path> blob = local.blob(hash);
        return blob.isPresent() && (server.put(PREFIX + hash + Store.BLOB, blob.get()) || has(hash));
    }

    /** Checks whether the server has the blob already, since some servers refuse to replace a file. */
    private boolean has(String hash) throws IOException {
        Path draft = local.draft();
        try {
            return server.get(PREFIX + hash + Store.BLOB, draft)
                    && Hashes.of(draft).equals(hash);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
