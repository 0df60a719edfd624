package dev.rune.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.CapturedOutput;
import dev.rune.model.StandardStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps one execution's output on disk until the build ends, so that its size costs no memory. */
final class OutputSpool implements Closeable {
    /** Output is read back in pieces of about this size at most. */
    private static final int MAX_PIECE_BYTES = 1 << 16;

    private final Path file;
    private @Nullable RandomAccessFile data;
    private long size;

    OutputSpool(Path file) {
        this.file = file;
    }

    @Override
    public synchronized void close() throws IOException {
        if (data != null) {
            data.close();
        }
    }

    private synchronized Piece write(StandardStream stream, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        at(size).write(bytes);
        size += bytes.length;
        return new Piece(stream, size - bytes.length, bytes.length);
    }

    private synchronized String read(Piece piece) throws IOException {
        byte[] bytes = new byte[piece.length];
        at(piece.start).readFully(bytes);
        return new String(bytes, UTF_8);
    }

    private RandomAccessFile at(long position) throws IOException {
        if (data == null) {
            data = new RandomAccessFile(file.toFile(), "rw");
        }
        data.seek(position);
        return data;
    }

    /** The output of one attempt, or of a class between its tests. */
    final class Output implements CapturedOutput {
        private final List<Piece> pieces = new ArrayList<>(0);

        void append(StandardStream stream, String text) throws IOException {
            Piece piece = write(stream, text);
            Piece last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
            if (last != null
                    && last.stream == stream
                    && last.start + last.length == piece.start
                    && last.length < MAX_PIECE_BYTES) {
                last.length += piece.length;
            } else {
                pieces.add(piece);
            }
        }

        void takeOver(@Nullable Output other) {
            if (other != null) {
                pieces.addAll(other.pieces);
            }
        }

        @Override
        public boolean has(StandardStream stream) {
            return pieces.stream().anyMatch(piece -> piece.stream == stream);
        }

        @Override
        public void copyTo(Sink target, Set<StandardStream> streams) throws IOException {
            for (Piece piece : pieces) {
                if (streams.contains(piece.stream)) {
                    target.accept(read(piece));
                }
            }
        }
    }

    private static final class Piece {
        private final StandardStream stream;
        private final long start;
        private int length;

        Piece(StandardStream stream, long start, int length) {
            this.stream = stream;
            this.start = start;
            this.length = length;
        }
    }
}
