package dev.rune.jvm.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rune.model.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a build's output on disk until the build ends, so that its size costs no memory. */
public final class OutputSpool implements Closeable {
    /** The disk space that is left free for the reports, which may be on the same disk. */
    private static final long RESERVE_BYTES = 1 << 28;

    private static final long BYTES_BETWEEN_CHECKS = 1 << 20;
    private static final int MAX_HELD_BYTES = 200;

    private final Path file;
    private final Consumer<String> warning;
    private final LongSupplier freeBytes;
    private @Nullable RandomAccessFile data;
    private long reserve = -1;
    private long size;
    private long nextCheck;
    private boolean full;

    public OutputSpool(Path file, Consumer<String> warning) {
        this(file, warning, () -> requireNonNull(file.toFile().getParentFile()).getUsableSpace());
    }

    OutputSpool(Path file, Consumer<String> warning, LongSupplier freeBytes) {
        this.file = file;
        this.warning = warning;
        this.freeBytes = freeBytes;
    }

    /** Moves a problem's long texts to disk, if there is room. */
    public Problem store(Problem problem) {
        return problem.equals(Problem.NONE) ? problem : problem.storedBy(this::store);
    }

    private Supplier<String> store(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        int length = bytes.length;
        long start = length <= MAX_HELD_BYTES ? -1 : write(bytes);
        return start < 0
                ? () -> text
                : () -> {
                    try {
                        return new String(read(start, length), UTF_8);
                    } catch (IOException e) {
                        return "Rune cannot read this text back: " + e;
                    }
                };
    }

    @Override
    public synchronized void close() throws IOException {
        full = true;
        if (data != null) {
            data.close();
        }
    }

    /** Returns where the bytes start, or -1 if there is no room. */
    long write(byte[] bytes) {
        try {
            return append(bytes);
        } catch (IOException e) {
            // The warning is given outside the lock, because a busy reporter may need the lock to read output.
            warning.accept("Rune cannot keep more of the tests' output in " + file.getParent() + ", and cuts it: "
                    + e.getMessage());
            return -1;
        }
    }

    synchronized byte[] read(long start, int length) throws IOException {
        byte[] bytes = new byte[length];
        at(start).readFully(bytes);
        return bytes;
    }

    private synchronized long append(byte[] bytes) throws IOException {
        if (full) {
            return -1;
        }
        full = true;
        if (size >= nextCheck) {
            long free = freeBytes.getAsLong();
            reserve = reserve < 0 ? Math.min(RESERVE_BYTES, free / 4 * 3) : reserve;
            nextCheck = size + BYTES_BETWEEN_CHECKS;
            if (free < reserve) {
                throw new IOException("the disk is nearly full");
            }
        }
        at(size).write(bytes);
        full = false;
        size += bytes.length;
        return size - bytes.length;
    }

    private RandomAccessFile at(long position) throws IOException {
        if (data == null) {
            data = new RandomAccessFile(file.toFile(), "rw");
        }
        data.seek(position);
        return data;
    }
}
