package dev.rune.report.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.report.WriteQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** A terminal that returns at once, however slowly the real one takes its lines. */
public final class QueuedTerminal implements Terminal {
    /** A record's first byte is the place of its kind in this list. */
    private static final List<Kind> KINDS = List.of(Kind.values());

    public final WriteQueue queue;

    public QueuedTerminal(Terminal real, Path overflowFile) {
        queue = new WriteQueue(
                overflowFile,
                record -> real.write(KINDS.get(record[0]), new String(record, 1, record.length - 1, UTF_8)));
    }

    @Override
    public void write(Kind kind, String text) {
        try {
            queue.add(((char) KINDS.indexOf(kind) + text).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
