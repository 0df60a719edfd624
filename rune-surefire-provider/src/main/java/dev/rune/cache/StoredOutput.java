package dev.rune.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.cache.store.Uncacheable;
import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.StandardStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * What a cached test printed, read from disk when a report wants it. It is stored as three texts: standard output,
 * standard error, and the two as they were interleaved if there were both.
 */
final class StoredOutput implements CapturedOutput {
    private static final int PIECE_BYTES = 1 << 15;
    private static final int MAX_BYTES_OF_CHARACTER = 4;

    private final RandomAccessFile file;
    private final long start;
    private final int out;
    private final int err;
    private final int both;

    private StoredOutput(RandomAccessFile file, long start, int out, int err, int both) {
        this.file = file;
        this.start = start;
        this.out = out;
        this.err = err;
        this.both = both;
    }

    static void write(CapturedOutput output, DataOutputStream target, Masks masks) throws IOException {
        boolean hasBoth = output.has(StandardStream.OUT) && output.has(StandardStream.ERR);
        write(output, EnumSet.of(StandardStream.OUT), target, masks);
        write(output, EnumSet.of(StandardStream.ERR), target, masks);
        write(hasBoth ? output : NONE, EnumSet.allOf(StandardStream.class), target, masks);
    }

    private static void write(CapturedOutput output, Set<StandardStream> streams, DataOutputStream target, Masks masks)
            throws IOException {
        try (OutputStream hiding = masks.hiding(target, true)) {
            output.copyTo(
                    text -> {
                        if (target.size() > Payload.MAX_BYTES) {
                            throw new Uncacheable("its output and files take more than 512 MB");
                        }
                        hiding.write(text.getBytes(UTF_8));
                    },
                    streams,
                    Long.MAX_VALUE);
        }
    }

    @Override
    public boolean has(StandardStream stream) {
        return (stream == StandardStream.OUT ? out : err) > 0;
    }

    @Override
    public void copyTo(Sink target, Set<StandardStream> streams, long maxBytes) throws IOException {
        int ofOut = streams.contains(StandardStream.OUT) ? out : 0;
        int ofErr = streams.contains(StandardStream.ERR) ? err : 0;
        long from = ofErr == 0 ? start : ofOut == 0 ? start + out : start + out + err;
        long to = from + (ofOut > 0 && ofErr > 0 ? both : ofOut + ofErr);
        if (to - from > maxBytes) {
            long cutFrom = startOfCharacter(from + maxBytes / 2, to);
            long cutTo = startOfCharacter(to - maxBytes / 2, to);
            copy(target, from, cutFrom);
            target.accept(String.format(Locale.ROOT, "\n[Rune cut %,d bytes of output here]\n", cutTo - cutFrom));
            from = cutTo;
        }
        copy(target, from, to);
    }

    private void copy(Sink target, long from, long to) throws IOException {
        for (long at = from; at < to; ) {
            long end = startOfCharacter(at + PIECE_BYTES, to);
            target.accept(new String(read(at, end), UTF_8));
            at = end;
        }
    }

    /** Returns the first offset at or after the given one where a UTF-8 character starts. */
    private long startOfCharacter(long place, long limit) throws IOException {
        if (place >= limit) {
            return limit;
        }
        byte[] next = read(place, Math.min(limit, place + MAX_BYTES_OF_CHARACTER));
        int skipped = 0;
        while (skipped < next.length && (next[skipped] & 0xC0) == 0x80) {
            skipped++;
        }
        return place + skipped;
    }

    private byte[] read(long from, long to) throws IOException {
        byte[] bytes = new byte[(int) (to - from)];
        synchronized (file) {
            file.seek(from);
            file.readFully(bytes);
        }
        return bytes;
    }

    /** Unpacks outputs into a file that is deleted while open, so that its space is freed once no output refers to it. */
    static final class Unpacker {
        private final RandomAccessFile file;
        private final OutputStream writer;
        private long size;

        Unpacker(Path draft) throws IOException {
            try {
                file = new RandomAccessFile(draft.toFile(), "rw");
            } finally {
                Files.delete(draft);
            }
            writer = new BufferedOutputStream(new FileOutputStream(file.getFD()));
        }

        CapturedOutput next(DataInputStream in, Masks masks) throws IOException {
            long start = size;
            StoredOutput output =
                    new StoredOutput(file, start, unpack(in, masks), unpack(in, masks), unpack(in, masks));
            return size == start ? NONE : output;
        }

        /** Flushes the unpacked outputs. Call this before any of them is read. */
        void finish() throws IOException {
            writer.flush();
            if (size == 0) {
                file.close();
            }
        }

        private int unpack(DataInputStream in, Masks masks) throws IOException {
            int length = Math.toIntExact(masks.reveal(in, writer, false));
            size += length;
            return length;
        }
    }
}
