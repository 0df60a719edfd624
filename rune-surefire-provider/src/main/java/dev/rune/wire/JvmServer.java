package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Maven's end of the channel: a loopback port that serves each test JVM that shows the secret. */
public final class JvmServer implements Closeable {
    /** Makes the listener for a JVM that has just connected. */
    public interface Greeter {
        JvmListener greet(JvmIdentity jvm, Runnable askForStacks);
    }

    private static final long DRAIN_MILLIS = 10_000;

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final String secret = UUID.randomUUID().toString();
    private final Map<Socket, Thread> connections = new ConcurrentHashMap<>();
    private final Set<Socket> admitted = ConcurrentHashMap.newKeySet();
    private final Greeter greeter;
    private final Consumer<Throwable> onError;
    private final Thread acceptor;

    /** Whatever goes wrong while serving a JVM, in a listener too, goes to {@code onError}. */
    public JvmServer(Greeter greeter, Consumer<Throwable> onError) throws IOException {
        this.greeter = greeter;
        this.onError = onError;
        acceptor = daemon(this::accept);
        acceptor.start();
    }

    public Ticket ticket() {
        return new Ticket(new InetSocketAddress(server.getInetAddress(), server.getLocalPort()), secret);
    }

    /** Call once the JVMs have ended. Returns when all that they sent has been heard. */
    @Override
    public void close() throws IOException {
        server.close();
        try {
            acceptor.join();
            for (Map.Entry<Socket, Thread> connection : connections.entrySet()) {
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
                Socket socket = server.accept();
                Thread reader = daemon(() -> serve(socket));
                connections.put(socket, reader);
                reader.start();
            }
        } catch (IOException e) {
            if (!server.isClosed()) {
                onError.accept(e);
            }
        }
    }

    private void serve(Socket socket) {
        try (Socket closing = socket) {
            closing.setTcpNoDelay(true);
            WireInput in = new WireInput(socket.getInputStream());
            if (!MessageDigest.isEqual(secret.getBytes(UTF_8), in.readText().getBytes(UTF_8))) {
                return;
            }
            admitted.add(socket);
            if (in.readInt() != WireOutput.FORMAT) {
                throw new IOException(
                        "The test class path has a rune-surefire-provider of another version than Rune's");
            }
            Conversation conversation = new Conversation(in, socket.getOutputStream());
            JvmListener listener = greeter.greet(in.readIdentity(), conversation::askForStacks);
            try {
                conversation.hold(listener);
            } finally {
                listener.disconnected();
            }
        } catch (Throwable e) {
            if (admitted.contains(socket)) {
                onError.accept(e);
            }
        } finally {
            admitted.remove(socket);
            connections.remove(socket);
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "rune-channel");
        thread.setDaemon(true);
        return thread;
    }
}
