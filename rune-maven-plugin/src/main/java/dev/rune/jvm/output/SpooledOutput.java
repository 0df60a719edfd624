package dev.rune.jvm.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.StandardStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The output of one attempt, or of a class between its tests. Memory holds one small entry for each block on disk. */
final class SpooledOutput implements CapturedOutput {
    private static final int BLOCK_BYTES = 1 << 15;
    /** Each write is stored as a header, which has a flag for its stream and its length, and then its text. */
    private static final int HEADER_BYTES = 5;

    private final OutputSpool spool;
    private final List<Block> blocks = new ArrayList<>(0);
    private @Nullable ByteArrayOutputStream pending;
    private Block filling = Block.NONE;

    SpooledOutput(OutputSpool spool) {
        this.spool = spool;
    }

    void append(StandardStream stream, String text) {
        if (pending == null) {
            pending = new ByteArrayOutputStream();
            filling = new Block();
        }
        byte[] bytes = text.getBytes(UTF_8);
        boolean out = stream == StandardStream.OUT;
        pending.writeBytes(ByteBuffer.allocate(HEADER_BYTES)
                .put((byte) (out ? 1 : 0))
                .putInt(bytes.length)
                .array());
        pending.writeBytes(bytes);
        filling.outBytes += out ? bytes.length : 0;
        filling.errBytes += out ? 0 : bytes.length;
        if (pending.size() >= BLOCK_BYTES) {
            flush();
        }
    }

    /** Writes the pending output to disk. Only output that has been flushed can be read. */
    void flush() {
        if (pending != null) {
            filling.length = pending.size();
            filling.start = spool.write(pending.toByteArray());
            pending = null;
            add(List.of(filling));
        }
    }

    void takeOver(@Nullable SpooledOutput other) {
        if (other != null) {
            flush();
            other.flush();
            add(other.blocksOf(EnumSet.allOf(StandardStream.class)));
        }
    }

    @Override
    public boolean has(StandardStream stream) {
        return !blocksOf(EnumSet.of(stream)).isEmpty();
    }

    @Override
    public void copyTo(Sink target, Set<StandardStream> streams, long maxBytes) throws IOException {
        List<Block> all = blocksOf(streams);
        long total = all.stream()
                .filter(block -> block.start >= 0)
                .mapToLong(block -> block.bytesOf(streams))
                .sum();
        long passed = 0;
        long cut = 0;
        for (Block block : all) {
            long bytes = block.bytesOf(streams);
            if (block.start < 0 || (passed >= maxBytes / 2 && total - passed - bytes >= maxBytes / 2)) {
                cut += bytes;
            } else {
                markCut(target, cut);
                cut = 0;
                copy(block, target, streams);
            }
            passed += block.start < 0 ? 0 : bytes;
        }
        markCut(target, cut);
    }

    private synchronized void add(List<Block> more) {
        blocks.addAll(more);
    }

    private synchronized List<Block> blocksOf(Set<StandardStream> streams) {
        return blocks.stream().filter(block -> block.bytesOf(streams) > 0).collect(toList());
    }

    private void copy(Block block, Sink target, Set<StandardStream> streams) throws IOException {
        ByteBuffer writes = ByteBuffer.wrap(spool.read(block.start, block.length));
        while (writes.hasRemaining()) {
            StandardStream stream = writes.get() == 1 ? StandardStream.OUT : StandardStream.ERR;
            int length = writes.getInt();
            if (streams.contains(stream)) {
                target.accept(new String(writes.array(), writes.position(), length, UTF_8));
            }
            writes.position(writes.position() + length);
        }
    }

    private static void markCut(Sink target, long bytes) throws IOException {
        if (bytes > 0) {
            target.accept(String.format(Locale.ROOT, "\n[Rune cut %,d bytes of output here]\n", bytes));
        }
    }

    private static final class Block {
        private static final Block NONE = new Block();

        /** Where the block starts in the spool. It is negative if the disk had no room for the block. */
        private long start;

        private int length;
        private int outBytes;
        private int errBytes;

        long bytesOf(Set<StandardStream> streams) {
            return (streams.contains(StandardStream.OUT) ? outBytes : 0L)
                    + (streams.contains(StandardStream.ERR) ? errBytes : 0L);
        }
    }
}
