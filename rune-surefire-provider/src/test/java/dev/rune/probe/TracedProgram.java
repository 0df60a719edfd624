package dev.rune.probe;

import dev.rune.trace.Tracer;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.jar.JarFile;
import java.util.logging.Logger;

/** Does one of everything that the tracer must see, in its working directory. It is its own agent. */
public final class TracedProgram {
    private TracedProgram() {}

    public static void premain(String record, Instrumentation jvm) throws IOException {
        Tracer tracer = new Tracer(jvm, List.of(new File("runner")));
        tracer.takeAsListed(List.of("listed.jar"));
        tracer.atExit(bytes -> attempt(() -> Files.write(Path.of(record), bytes)));
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            Machine.ask(arguments[0]);
            return;
        }
        read();
        askForMetadata();
        write();
        useSettings();
        reachOut();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> new File("at-exit").exists()));
    }

    private static void read() throws IOException {
        attempt(() -> new FileInputStream("stream"));
        attempt(() -> new RandomAccessFile("random", "r"));
        attempt(() -> Files.readString(Path.of("sub/../channel")));
        attempt(() -> Files.readString(Path.of("link")));
        attempt(() -> Files.copy(Path.of("copied"), Path.of("copy")));
        attempt(() -> Files.readString(Path.of("runner/booter")));
        attempt(() -> new File("file-probe").isFile());
        attempt(() -> Files.exists(Path.of("exists")));
        attempt(() -> Files.isDirectory(Path.of("is-directory")));
        attempt(() -> Files.isRegularFile(Path.of("is-regular")));
        attempt(() -> Files.isReadable(Path.of("is-readable")));
        attempt(() -> Files.size(Path.of("sized")));
        attempt(() -> new File("length").length());
        attempt(() -> new File("file-list").listFiles());
        try (SecureDirectoryStream<Path> folder =
                (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("sub"))) {
            attempt(() -> folder.newByteChannel(Path.of("inside"), Set.of(StandardOpenOption.READ)));
        }
        for (String name : List.of("listed.jar", "whole.jar")) {
            try (JarFile jar = new JarFile(name)) {
                jar.getInputStream(jar.getEntry("entry")).close();
            }
        }
    }

    private static void askForMetadata() {
        attempt(() -> new File("sized").lastModified());
        attempt(() -> Files.getLastModifiedTime(Path.of("channel")));
        attempt(() -> Files.getPosixFilePermissions(Path.of("channel")));
        attempt(() -> Files.getOwner(Path.of("channel")));
        attempt(() -> Files.readSymbolicLink(Path.of("link")));
        attempt(() -> new File("canonical").getCanonicalPath());
        attempt(() -> Files.readAttributes(Path.of("linked"), BasicFileAttributes.class)
                .isDirectory());
    }

    private static void write() throws IOException {
        attempt(() -> new File("lock").createNewFile());
        attempt(() -> new File("answered").mkdirs());
        attempt(() -> new File("linked").setLastModified(0));
        attempt(() -> new File("").getAbsoluteFile().delete());
        attempt(() -> new FileOutputStream("."));
        Files.createDirectories(Path.of("sub"));
        Files.createDirectory(Path.of("made"));
        Files.readString(Files.writeString(Path.of("made/own"), "x"));
        new FileOutputStream("log", true).close();
        Files.move(Path.of("moved"), Path.of("arrived"));
        Files.readString(File.createTempFile("temp", ".tmp", new File("made")).toPath());
        Files.readString(Files.createSymbolicLink(Path.of("made/link"), Path.of("../through-own-link")));
    }

    private static void useSettings() {
        attempt(() -> System.getenv("ONE"));
        attempt(() -> System.getenv().get("TWO"));
        attempt(() -> System.getProperty("one"));
        attempt(() -> System.getProperties().containsKey("two"));
        attempt(() -> new Properties().getProperty("of.another.map"));
        attempt(() -> new HashMap<>(System.getenv()));
        attempt(() -> System.getProperties().stringPropertyNames());
    }

    private static void reachOut() throws Exception {
        InetAddress loopback = InetAddress.getByName("localhost");
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
                ServerSocketChannel channel = ServerSocketChannel.open().bind(new InetSocketAddress(loopback, 0))) {
            new Socket(loopback, server.getLocalPort()).close();
            SocketChannel.open(channel.getLocalAddress()).close();
        }
        int portOfTest = Integer.parseInt(System.getenv("PORT"));
        new Socket(loopback, portOfTest).close();
        try (DatagramSocket udp = new DatagramSocket(0, loopback)) {
            udp.send(new DatagramPacket(new byte[1], 1, loopback, udp.getLocalPort()));
        }
        attempt(() -> InetAddress.getByName("db.example"));
        attempt(() -> SocketChannel.open(UnixDomainSocketAddress.of("no.sock")));
        new ProcessBuilder("true").start().waitFor();
        attempt(() -> {
            System.loadLibrary("absent");
            return null;
        });
        if (Runtime.version().feature() >= 22) {
            Class.forName("java.lang.foreign.Linker").getMethod("nativeLinker").invoke(null);
        }
    }

    /** Unlike its outer class, this is loaded after the tracer has started. */
    private static final class Machine {
        private Machine() {}

        static void ask(String way) {
            LongSupplier reference = way.equals("reference") ? System::currentTimeMillis : () -> 0;
            Object answer =
                    switch (way) {
                        case "millis" -> System.currentTimeMillis();
                        case "date" -> new Date();
                        case "calendar" -> Calendar.getInstance();
                        case "instant" -> Instant.now();
                        case "local" -> LocalDate.now(ZoneId.of("Asia/Tokyo"));
                        case "cpus" -> Runtime.getRuntime().availableProcessors();
                        default -> reference.getAsLong() + System.nanoTime();
                    };
            Logger.getGlobal().info("The answer is " + answer);
        }
    }

    private static void attempt(Callable<?> access) {
        try {
            access.call();
        } catch (Exception | UnsatisfiedLinkError absent) {
            // What is not there is an input too.
        }
    }
}
