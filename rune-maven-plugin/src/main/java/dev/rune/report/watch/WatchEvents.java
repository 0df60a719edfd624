package dev.rune.report.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.report.WriteQueue;
import dev.rune.report.console.Terminal;
import dev.rune.report.files.EventFile;
import dev.rune.report.files.JsonReporter;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The event stream of a whole watch. Where it goes may be set in a POM, so the first events wait until that is read. */
public final class WatchEvents implements JsonReporter.Lines, Closeable {
    private static final byte[] OF_A_TEST = "{\"type\":\"test-".getBytes(UTF_8);

    private final Path folder;
    private final List<byte[]> early = new ArrayList<>();
    private JsonReporter.@Nullable Lines target;
    private @Nullable WriteQueue queue;
    private @Nullable EventFile file;

    public WatchEvents(Path tempFolder) {
        folder = tempFolder;
    }

    public synchronized boolean isOpen() {
        return target != null;
    }

    /** {@code continues} keeps what the file has, for a watch that has been started anew. */
    public synchronized void toFile(Path path, boolean continues) throws IOException {
        if (continues && Files.exists(path)) {
            early.add(0, Files.readAllBytes(path));
        }
        file = new EventFile(path, folder.resolve("events"));
        queueFor(file::write);
    }

    public synchronized void toStream(PrintStream out) throws IOException {
        queueFor(line -> {
            out.write(line);
            out.flush();
        });
    }

    /** Puts the events of rounds and problems among the console's lines. Those of single tests would bury them. */
    public synchronized void among(Terminal terminal) throws IOException {
        open(line -> {
            if (Arrays.mismatch(line, OF_A_TEST) < OF_A_TEST.length) {
                terminal.write(Terminal.Kind.OUT, new String(line, UTF_8));
            }
        });
    }

    public synchronized void nowhere() throws IOException {
        open(line -> {});
    }

    private void queueFor(WriteQueue.Target writer) throws IOException {
        queue = new WriteQueue(folder.resolve("unwritten-events"), writer);
        open(queue::add);
    }

    private void open(JsonReporter.Lines lines) throws IOException {
        target = lines;
        for (byte[] line : early) {
            lines.write(line);
        }
        early.clear();
    }

    @Override
    public synchronized void write(byte[] line) throws IOException {
        if (target == null) {
            early.add(line);
        } else {
            target.write(line);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (queue != null) {
            queue.close();
        }
        if (file != null) {
            file.close();
        }
    }
}
