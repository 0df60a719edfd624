package dev.rune.wire;

import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.ReportName;
import dev.rune.model.StandardStream;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The test JVM's end of the channel. Every message is flushed, so that a crash loses none. */
public final class JvmChannel implements TestEvents {
    private static final int OUTPUT_CHUNK_CHARS = 1 << 15;

    private final WireInput in;
    private final WireOutput out;
    private @Nullable IOException failure;

    private JvmChannel(Socket socket) throws IOException {
        in = new WireInput(socket.getInputStream());
        out = new WireOutput(socket.getOutputStream());
    }

    /** The socket stays open until the JVM ends, because shutdown hooks may still print. */
    public static JvmChannel connect(Ticket ticket, int forkNumber, Properties systemProperties) throws IOException {
        Socket socket = new Socket(java.net.Proxy.NO_PROXY);
        socket.setTcpNoDelay(true);
        socket.connect(ticket.address());
        JvmChannel channel = new JvmChannel(socket);
        List<String> namesAndValues = new ArrayList<>();
        for (String name : systemProperties.stringPropertyNames()) {
            namesAndValues.add(name);
            namesAndValues.add(systemProperties.getProperty(name, ""));
        }
        channel.out.writeText(ticket.secret());
        channel.out.writeInt(WireOutput.FORMAT);
        channel.out.writeInt(forkNumber);
        channel.out.writeList(namesAndValues);
        channel.out.flush();
        return channel;
    }

    /** Waits for work. Returns null once there is no more. */
    public @Nullable Batch nextBatch() throws IOException {
        return in.readBoolean() ? new Batch(in.readEnum(Batch.Kind.values()), in.readList()) : null;
    }

    /** Sends the end marker without which no batch passes, unless a message before it was lost. */
    public synchronized void batchFinished() throws IOException {
        send(Message.BATCH_FINISHED, () -> {});
        if (failure != null) {
            throw failure;
        }
    }

    public void jvmFinished(long runMillis, long jitMillis) {
        send(Message.JVM_FINISHED, () -> {
            out.writeLong(runMillis);
            out.writeLong(jitMillis);
        });
    }

    @Override
    public void suiteStarted(String suite, ReportName name) {
        send(Message.SUITE_STARTED, () -> {
            out.writeText(suite);
            out.writeName(name);
        });
    }

    @Override
    public void suiteFinished(String suite) {
        send(Message.SUITE_FINISHED, () -> out.writeText(suite));
    }

    @Override
    public void testStarted(TestCase test, ReportName name) {
        send(Message.TEST_STARTED, () -> {
            out.writeTest(test);
            out.writeName(name);
        });
    }

    @Override
    public void testFinished(TestCase test, Attempt attempt) {
        send(Message.TEST_FINISHED, () -> {
            out.writeTest(test);
            out.writeAttempt(attempt);
        });
    }

    @Override
    public void output(String suite, String testId, StandardStream stream, String text) {
        int start = 0;
        while (start < text.length()) {
            int end = Math.min(start + OUTPUT_CHUNK_CHARS, text.length());
            if (end < text.length() && Character.isHighSurrogate(text.charAt(end - 1))) {
                end++;
            }
            String chunk = text.substring(start, end);
            send(Message.OUTPUT, () -> {
                out.writeTexts(suite, testId);
                out.writeEnum(stream);
                out.writeText(chunk);
            });
            start = end;
        }
    }

    /** Test frameworks swallow what a listener throws, so a failure is kept until the batch ends. */
    private synchronized void send(Message message, Fields fields) {
        if (failure != null) {
            return;
        }
        try {
            out.writeEnum(message);
            fields.write();
            out.flush();
        } catch (IOException | RuntimeException | Error e) {
            failure = new IOException("Rune lost an event on its way to Maven", e);
        }
    }

    private interface Fields {
        void write() throws IOException;
    }
}
