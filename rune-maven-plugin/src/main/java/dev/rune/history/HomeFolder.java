package dev.rune.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.rune.cache.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/** The files under {@code rune.home}. Builds share them without locks, so the worst that one can lose is history. */
public final class HomeFolder {
    private static final int FORMAT = 1;
    private static final String JSON = ".json";
    private static final long MAX_BYTES = 1 << 26;

    public final Path root;
    private final Consumer<String> warning;
    private final AtomicBoolean warned = new AtomicBoolean();

    public HomeFolder(Path root, Consumer<String> warning) {
        this.root = root;
        this.warning = warning;
    }

    /** Replaces a file in one move, so that a build running beside this one never reads half of it. */
    public static void replace(Path file, String content) throws IOException {
        replaceWith(file, draft -> Files.write(draft, content.getBytes(UTF_8)));
    }

    /** Replaces a record in one move. A failure is a warning. */
    public void keep(Path file, Store.Content content) {
        try {
            replaceWith(file, content);
        } catch (IOException e) {
            unwritable(e);
        }
    }

    private static void replaceWith(Path file, Store.Content content) throws IOException {
        Path draft = Files.createDirectories(requireNonNull(file.getParent())).resolve(UUID.randomUUID() + ".tmp");
        try {
            content.writeTo(draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Warns once in a build. */
    public void unwritable(IOException cause) {
        if (!warned.getAndSet(true)) {
            warning.accept("Rune cannot remember this build in " + root + " (rune.home): " + cause);
        }
    }

    /** Reads a record. Returns empty if it is absent, of another format, or so damaged that the parser throws. */
    <T> Optional<T> read(String kind, String key, Function<JsonObject, T> parser) {
        Path file = file(kind, key, JSON);
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
                return Optional.empty();
            }
            JsonObject record = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
            return record.get("format").getAsInt() == FORMAT ? Optional.of(parser.apply(record)) : Optional.empty();
        } catch (IOException | RuntimeException damaged) {
            return Optional.empty();
        }
    }

    void write(String kind, String key, String field, JsonElement content) {
        JsonObject fields = new JsonObject();
        fields.add(field, content);
        write(kind, key, fields);
    }

    void write(String kind, String key, JsonObject fields) {
        JsonObject record = new JsonObject();
        record.addProperty("format", FORMAT);
        record.addProperty("key", key);
        fields.asMap().forEach(record::add);
        keep(file(kind, key, JSON), draft -> Files.write(draft, (record + "\n").getBytes(UTF_8)));
    }

    public Path file(String kind, String key, String suffix) {
        return root.resolve("history").resolve(kind).resolve(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)) + suffix);
    }
}
