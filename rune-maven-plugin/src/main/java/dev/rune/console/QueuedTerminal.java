package dev.rune.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.StandardStream;
import dev.rune.output.WriteQueue;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A terminal that returns at once, however slowly the real one takes its lines. */
public final class QueuedTerminal implements Terminal, Flushable, Closeable {
    /** A record's first byte is the place of its kind in this list. */
    private enum Kind {
        INFO,
        WARN,
        ERROR,
        SUCCESS,
        OUT,
        ERR
    }

    private static final List<Kind> KINDS = List.of(Kind.values());

    private final WriteQueue queue;

    public QueuedTerminal(Terminal real, Path overflowFile) {
        List<Consumer<String>> byKind = List.of(
                real::info,
                real::warn,
                real::error,
                real::success,
                text -> real.passThrough(StandardStream.OUT, text),
                text -> real.passThrough(StandardStream.ERR, text));
        queue = new WriteQueue(
                overflowFile, record -> byKind.get(record[0]).accept(new String(record, 1, record.length - 1, UTF_8)));
    }

    @Override
    public void info(String line) {
        add(Kind.INFO, line);
    }

    @Override
    public void warn(String line) {
        add(Kind.WARN, line);
    }

    @Override
    public void error(String line) {
        add(Kind.ERROR, line);
    }

    @Override
    public void success(String line) {
        add(Kind.SUCCESS, line);
    }

    @Override
    public void passThrough(StandardStream stream, String text) {
        add(stream == StandardStream.OUT ? Kind.OUT : Kind.ERR, text);
    }

    @Override
    public void flush() throws IOException {
        queue.flush();
    }

    @Override
    public void close() throws IOException {
        queue.close();
    }

    private void add(Kind kind, String text) {
        try {
            queue.add(((char) KINDS.indexOf(kind) + text).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
