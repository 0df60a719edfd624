package dev.rune.cache.key;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A file's metadata, by which Rune tells that the file is unchanged without reading it. The stamp includes the change
 * time (ctime), which unlike the size and the modification time a program can't set back.
 */
public final class FileStamp {
    private final String values;
    private final long changed;

    public FileStamp(Path file) throws IOException {
        Map<String, Object> all = new TreeMap<>(Files.readAttributes(file, "unix:dev,ino,size,lastModifiedTime,ctime"));
        changed = ((FileTime) requireNonNull(all.get("ctime"))).toMillis();
        all.replaceAll((name, value) -> value instanceof FileTime ? ((FileTime) value).toMillis() : value);
        values = all.values().toString();
    }

    /**
     * Returns a text that changes whenever the file's content does. The result is empty for a file so young that a
     * second write could fall into the same tick of the file system's clock, which can be two seconds long.
     */
    public Optional<String> ifSettled(long now, long fineTickMillis) {
        long tick = changed % 1000 == 0 ? Contents.SETTLED_MILLIS : fineTickMillis;
        return now - changed < tick ? Optional.empty() : Optional.of(values);
    }
}
