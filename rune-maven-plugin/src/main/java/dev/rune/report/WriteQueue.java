package dev.rune.report;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes records to a target in order, on a thread of its own, so that the caller does not wait for a slow or stalled
 * target. Records that don't fit into a fixed amount of memory wait on disk.
 */
public final class WriteQueue implements Flushable, Closeable {
    /** Where the records go. It may block for any length of time. */
    public interface Target {
        void write(byte[] record) throws IOException;
    }

    private static final int MEMORY_BYTES = 1 << 20;
    private static final int BYTES_OF_AN_EMPTY_RECORD = 32;
    private static final long FREE_DISK_BYTES = 1 << 28;

    private final Path overflowFile;
    private final Target target;

    /** The records in memory, which are all older than those on disk. */
    private final Queue<byte[]> inMemory = new ArrayDeque<>();

    private @Nullable RandomAccessFile overflow;
    private long memoryBytes;
    private long readAt;
    private long writeAt;
    private long added;
    private long written;
    private boolean closed;
    private @Nullable IOException failure;

    public WriteQueue(Path overflowFile, Target target) {
        this.overflowFile = overflowFile;
        this.target = target;
        Thread writer = new Thread(this::writeAll, "rune-writer");
        writer.setDaemon(true);
        writer.start();
    }

    /** Queues a record, waiting only if the disk is full. Throws what the target has thrown for an earlier record. */
    public synchronized void add(byte[] record) throws IOException {
        throwFailure();
        if (hasRoomInMemory() || !putOnDisk(record)) {
            await(this::hasRoomInMemory);
            inMemory.add(record);
            memoryBytes += BYTES_OF_AN_EMPTY_RECORD + record.length;
        }
        added++;
        notifyAll();
    }

    /** Waits until the target has the records that were added so far. */
    @Override
    public synchronized void flush() throws IOException {
        long due = added;
        await(() -> written >= due);
        throwFailure();
    }

    /** Waits until the target has all records. Unlike {@link #flush}, it does not throw the target's failure. */
    @Override
    public synchronized void close() throws IOException {
        await(() -> written == added);
        closed = true;
        notifyAll();
        if (overflow != null) {
            overflow.close();
        }
    }

    private boolean hasRoomInMemory() {
        return readAt == writeAt && memoryBytes < MEMORY_BYTES;
    }

    private boolean putOnDisk(byte[] record) {
        try {
            if (overflow == null) {
                overflow = new RandomAccessFile(overflowFile.toFile(), "rw");
            }
            if (overflowFile.toFile().getUsableSpace() < FREE_DISK_BYTES) {
                return false;
            }
            overflow.seek(writeAt);
            overflow.write(ByteBuffer.allocate(Integer.BYTES + record.length)
                    .putInt(record.length)
                    .put(record)
                    .array());
            writeAt += Integer.BYTES + record.length;
            return true;
        } catch (IOException noRoom) {
            return false;
        }
    }

    private void writeAll() {
        try {
            while (awaitRecord()) {
                target.write(take());
                synchronized (this) {
                    written++;
                    notifyAll();
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            synchronized (this) {
                failure = e instanceof IOException ? (IOException) e : new IOException("A report failed: " + e, e);
                notifyAll();
            }
        }
    }

    private synchronized boolean awaitRecord() {
        await(() -> written < added);
        return !closed;
    }

    private synchronized byte[] take() throws IOException {
        byte[] record = inMemory.poll();
        if (record != null) {
            memoryBytes -= BYTES_OF_AN_EMPTY_RECORD + record.length;
            return record;
        }
        RandomAccessFile file = requireNonNull(overflow);
        byte[] length = new byte[Integer.BYTES];
        file.seek(readAt);
        file.readFully(length);
        record = new byte[ByteBuffer.wrap(length).getInt()];
        file.readFully(record);
        readAt += length.length + record.length;
        if (readAt == writeAt) {
            readAt = 0;
            writeAt = 0;
        }
        return record;
    }

    /** Waits for the condition. Like a write to the console, the wait can't be interrupted. */
    private void await(BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean() && failure == null && !closed) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void throwFailure() throws IOException {
        if (failure != null) {
            throw failure;
        }
    }
}
