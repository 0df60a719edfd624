package dev.rune.maven;

import static java.util.stream.Collectors.toList;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import org.apache.maven.execution.MavenSession;

/** Takes what Maven and its plugins print away from the console, and keeps the end of it. */
public final class MavenLog extends OutputStream {
    private static final int MAX_BYTES = 1 << 22;

    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();

    public void capture() {
        PrintStream stream = new PrintStream(this, true, Charset.defaultCharset());
        redirect(stream, stream);
    }

    @Override
    public void close() {
        redirect(out, err);
    }

    /** Maven 3's logger keeps the stream that it started with until it is set up again. Maven 4's has a sink. */
    private static void redirect(PrintStream output, PrintStream errors) {
        System.setOut(output);
        System.setErr(errors);
        ClassLoader core = MavenSession.class.getClassLoader();
        try {
            core.loadClass("org.slf4j.impl.MavenSlf4jSimpleFriend")
                    .getMethod("init")
                    .invoke(null);
        } catch (ReflectiveOperationException notMaven3) {
            try {
                core.loadClass("org.apache.maven.slf4j.MavenSimpleLogger")
                        .getMethod("setLogSink", Consumer.class)
                        .invoke(null, (Consumer<String>) output::println);
            } catch (ReflectiveOperationException otherLogger) {
                // Its lines stay on the console.
            }
        }
    }

    public synchronized List<String> lines() {
        return text.toString(Charset.defaultCharset()).lines().collect(toList());
    }

    public synchronized void clear() {
        text.reset();
    }

    @Override
    public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        text.write(bytes, offset, length);
        if (text.size() > MAX_BYTES) {
            byte[] all = text.toByteArray();
            text.reset();
            text.write(all, all.length - MAX_BYTES / 2, MAX_BYTES / 2);
        }
    }
}
