package dev.rune.reactor.overlap;

import dev.rune.cache.key.FileStamp;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** One file at one moment. An equal {@link FileStamp} shows that it is unchanged, and failing that its checksum does. */
final class FileState {
    private static final long UNREAD = -1;
    private static final long FINE_TICK_MILLIS = 50;

    private final boolean regular;
    private final long size;
    private final long modified;
    private final Optional<String> stamp;
    private long checksum = UNREAD;

    FileState(Path file, BasicFileAttributes attributes) {
        regular = attributes.isRegularFile();
        size = regular ? attributes.size() : 0;
        // The archiver of maven-jar-plugin 2.4, Maven 3.8's default, cuts the times of what it reads to milliseconds.
        modified = attributes.lastModifiedTime().toMillis();
        stamp = regular ? stampOf(file) : Optional.empty();
    }

    /** Reads the file if it is small enough, or if it has no stamp. */
    FileState withContent(Path file, long maxReadBytes) {
        if (regular && (stamp.isEmpty() || size <= maxReadBytes)) {
            checksum = checksum(file);
        }
        return this;
    }

    boolean isUnchanged(Path file, FileState now) {
        return regular == now.regular
                && size == now.size
                && modified == now.modified
                && (!regular
                        || (stamp.isPresent() && stamp.equals(now.stamp))
                        || (checksum != UNREAD && checksum == checksum(file)));
    }

    private static Optional<String> stampOf(Path file) {
        try {
            return new FileStamp(file).ifSettled(System.currentTimeMillis(), FINE_TICK_MILLIS);
        } catch (IOException | UnsupportedOperationException goneOrOnWindows) {
            return Optional.empty();
        }
    }

    private static long checksum(Path file) {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
            in.transferTo(OutputStream.nullOutputStream());
            return in.getChecksum().getValue();
        } catch (IOException goneOrUnreadable) {
            return UNREAD;
        }
    }
}
