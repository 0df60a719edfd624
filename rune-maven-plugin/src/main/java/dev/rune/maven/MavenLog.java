package dev.rune.maven;

import static java.util.stream.Collectors.toList;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import org.apache.maven.execution.MavenSession;
import org.jspecify.annotations.Nullable;

/** Takes what Maven and its plugins print away from the console, and keeps the end of it. */
public final class MavenLog extends OutputStream {
    private static final int MAX_BYTES = 1 << 22;

    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();

    /** Maven 4's logger writes to this sink, and its System.out to the logger. */
    private @Nullable Object usualSink;

    private boolean isCaptured;

    public void capture() {
        PrintStream stream = new PrintStream(this, true, Charset.defaultCharset());
        isCaptured = true;
        usualSink = redirect(stream, stream, (Consumer<String>) stream::println);
    }

    @Override
    public void close() {
        if (isCaptured) {
            redirect(out, err, usualSink);
        }
    }

    /** Returns the sink that was replaced, if any. Maven 3's logger keeps its stream until it is set up again. */
    private static @Nullable Object redirect(PrintStream output, PrintStream errors, @Nullable Object sink) {
        System.setOut(output);
        System.setErr(errors);
        ClassLoader core = MavenSession.class.getClassLoader();
        for (String version : List.of("impl", "simple")) {
            try {
                core.loadClass("org.slf4j." + version + ".MavenSlf4jSimpleFriend")
                        .getMethod("init")
                        .invoke(null);
            } catch (ReflectiveOperationException otherMaven) {
                // The class has moved between Maven's versions, so the next name is tried.
            }
        }
        try {
            Field field =
                    core.loadClass("org.apache.maven.slf4j.MavenSimpleLogger").getDeclaredField("logSink");
            field.setAccessible(true);
            Object replaced = field.get(null);
            field.set(null, sink);
            return replaced;
        } catch (ReflectiveOperationException notMaven4) {
            return null;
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
