package dev.rune.kinds;

import dev.rune.model.output.StandardStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Reads a process's two streams, each on a thread of its own. */
public final class ProcessOutput {
    /** The wait for a stream's end is limited, since a child that has inherited the stream may keep it open. */
    private static final long DRAIN_MILLIS = 2000;

    private static final int CHUNK_CHARS = 1 << 13;

    private final List<Thread> readers = new ArrayList<>();

    /** Starts to read the process's output, and closes its input. */
    public ProcessOutput(Process process, BiConsumer<StandardStream, String> target) throws IOException {
        process.getOutputStream().close();
        read(process.getInputStream(), text -> target.accept(StandardStream.OUT, text));
        read(process.getErrorStream(), text -> target.accept(StandardStream.ERR, text));
    }

    /** Waits for the rest of the output. Call when the process has ended. */
    public void drain() throws InterruptedException {
        for (Thread reader : readers) {
            reader.join(DRAIN_MILLIS);
        }
    }

    private void read(InputStream stream, Consumer<String> target) {
        Thread reader = new Thread(
                () -> {
                    char[] chunk = new char[CHUNK_CHARS];
                    try (Reader text = new InputStreamReader(stream, Charset.defaultCharset())) {
                        for (int count = text.read(chunk); count >= 0; count = text.read(chunk)) {
                            target.accept(new String(chunk, 0, count));
                        }
                    } catch (IOException ended) {
                        // The JDK closes the streams of a process that has exited.
                    }
                },
                "rune-output");
        reader.setDaemon(true);
        reader.start();
        readers.add(reader);
    }
}
