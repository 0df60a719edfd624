package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Maven's end of the channel: it serves each test JVM that shows the secret. */
public final class JvmServer implements Closeable {
    /** Makes the listener for a JVM that has just connected. */
    public interface Greeter {
        JvmListener greet(JvmIdentity jvm, Runnable askForStacks);
    }

    private static final long DRAIN_MILLIS = 10_000;

    private final Entrance entrance;
    private final String secret = UUID.randomUUID().toString();
    private final Map<Line, Thread> connections = new ConcurrentHashMap<>();
    private final Set<Line> admitted = ConcurrentHashMap.newKeySet();
    private final Greeter greeter;
    private final Consumer<Throwable> onError;
    private final Thread acceptor;
    private volatile boolean closed;

    /**
     * @param folder one that no other user can enter
     * @param onError takes whatever goes wrong while serving a JVM, in a listener too
     */
    public JvmServer(Path folder, Greeter greeter, Consumer<Throwable> onError) throws IOException {
        this(Entrance.open(folder), greeter, onError);
    }

    JvmServer(Entrance entrance, Greeter greeter, Consumer<Throwable> onError) {
        this.entrance = entrance;
        this.greeter = greeter;
        this.onError = onError;
        acceptor = daemon(this::accept);
        acceptor.start();
    }

    public Ticket ticket() {
        return new Ticket(entrance.address(), secret);
    }

    /** Closes the server once the JVMs have ended, and returns when all that they sent has been handled. */
    @Override
    public void close() throws IOException {
        closed = true;
        entrance.close();
        try {
            acceptor.join();
            for (Map.Entry<Line, Thread> connection : connections.entrySet()) {
                if (admitted.contains(connection.getKey())) {
                    connection.getValue().join(DRAIN_MILLIS);
                }
                connection.getKey().close();
                connection.getValue().join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while reading a test JVM's last events", e);
        }
    }

    private void accept() {
        try {
            while (true) {
                Line line = entrance.accept();
                Thread reader = daemon(() -> serve(line));
                connections.put(line, reader);
                reader.start();
            }
        } catch (IOException e) {
            if (!closed) {
                onError.accept(e);
            }
        }
    }

    private void serve(Line line) {
        try (Line closing = line) {
            WireInput in = new WireInput(closing.in);
            if (!MessageDigest.isEqual(secret.getBytes(UTF_8), in.readText().getBytes(UTF_8))) {
                return;
            }
            admitted.add(line);
            if (in.readInt() != WireOutput.FORMAT) {
                throw new IOException(
                        "The test class path has a rune-surefire-provider of another version than Rune's");
            }
            Conversation conversation = new Conversation(in, line.out);
            JvmListener listener = greeter.greet(in.readIdentity(), conversation::askForStacks);
            try {
                conversation.hold(listener);
            } finally {
                listener.disconnected();
            }
        } catch (Throwable e) {
            if (admitted.contains(line)) {
                onError.accept(e);
            }
        } finally {
            admitted.remove(line);
            connections.remove(line);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "rune-channel");
        thread.setDaemon(true);
        return thread;
    }
}
