package dev.rune.reactor;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One file at one moment. A program can restore a file's size and modification time, so those never show that it is
 * unchanged. The system's change time does, and where that is missing or too recent, the content.
 */
final class FileState {
    private static final long UNREAD = -1;
    private static final boolean HAS_CHANGE_TIMES =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    /** A second write within one tick of the file system's clock leaves the same time. */
    private static final long FINE_TICK_MILLIS = 50;

    private static final long COARSE_TICK_MILLIS = 2000;

    private final boolean regular;
    private final long size;
    private final long modified;
    private final @Nullable Instant changed;
    private long checksum = UNREAD;
    private boolean timesSuffice;

    FileState(Path file, BasicFileAttributes attributes) {
        regular = attributes.isRegularFile();
        size = regular ? attributes.size() : 0;
        // The archiver of maven-jar-plugin 2.4, Maven 3.8's default, cuts the times of what it reads to milliseconds.
        modified = attributes.lastModifiedTime().toMillis();
        changed = regular ? changeTime(file) : null;
    }

    /** Reads the file if it is small enough, or if its times will not suffice. */
    FileState withContent(Path file, long maxReadBytes) {
        timesSuffice = changed != null
                && System.currentTimeMillis() - changed.toEpochMilli()
                        > (changed.toEpochMilli() % 1000 == 0 ? COARSE_TICK_MILLIS : FINE_TICK_MILLIS);
        if (regular && (!timesSuffice || size <= maxReadBytes)) {
            checksum = checksum(file);
        }
        return this;
    }

    boolean isUnchanged(Path file, FileState now) {
        if (regular != now.regular || size != now.size || modified != now.modified) {
            return false;
        }
        return !regular
                || (timesSuffice && Objects.equals(changed, now.changed))
                || (checksum != UNREAD && checksum == checksum(file));
    }

    private static @Nullable Instant changeTime(Path file) {
        try {
            return HAS_CHANGE_TIMES ? ((FileTime) Files.getAttribute(file, "unix:ctime")).toInstant() : null;
        } catch (IOException gone) {
            return null;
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
