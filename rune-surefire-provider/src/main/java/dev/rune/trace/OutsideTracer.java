package dev.rune.trace;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.SocketAddress;
import java.nio.channels.NetworkChannel;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Notes where a JVM reaches what no hook can follow: other processes, the network and native code. */
final class OutsideTracer {
    /** Mockito's Byte Buddy starts a child process only to attach its agent to this JVM, so that is allowed. */
    private static final String MOCKITO_ATTACHING = "net.bytebuddy.agent.";

    /** JNA's own library and its call of ldconfig are harmless. The libraries that it then loads have their own hook. */
    private static final String JNA = "com.sun.jna.Native";

    private final Journal journal;
    private final Set<Integer> ownPorts = ConcurrentHashMap.newKeySet();

    private final String ownName;

    OutsideTracer(Journal journal) {
        this.journal = journal;
        ownName = readOwnName();
    }

    void on(Hook hook, Object[] call) throws IOException {
        switch (hook) {
            case PROCESS:
                if (!isCalledBy(MOCKITO_ATTACHING, JNA)) {
                    reached("process:" + Disk.lastName(((String[]) call[0])[0]));
                }
                break;
            case CONNECT:
                connected((InetAddress) call[2], (Integer) call[3]);
                break;
            case LEGACY_CONNECT:
                connected((InetAddress) call[1], (Integer) call[2]);
                break;
            case UNIX_CONNECT:
                reached("network:" + call[1]);
                break;
            case DATAGRAM:
            case CHANNEL_DATAGRAM:
                reached("network:udp");
                break;
            case PING:
                reached("network:" + ((InetAddress) call[0]).getHostAddress());
                break;
            case LOOK_UP:
                lookedUp(String.valueOf(call[0]).toLowerCase(Locale.ROOT));
                break;
            case SOCKET_BOUND:
                ownPorts.add(((ServerSocket) call[0]).getLocalPort());
                break;
            case CHANNEL_BOUND:
            case ASYNCHRONOUS_CHANNEL_BOUND:
                SocketAddress bound = ((NetworkChannel) call[0]).getLocalAddress();
                if (bound instanceof InetSocketAddress) {
                    ownPorts.add(((InetSocketAddress) bound).getPort());
                }
                break;
            case NATIVE_LIBRARY:
                if (!isOfJdk((Class<?>) call[1]) && !isCalledBy(JNA)) {
                    reached("native:" + Disk.lastName(String.valueOf(call[2])));
                }
                break;
            case JNA_LIBRARY:
                // In its search for Docker, Testcontainers asks libc for the user's id.
                if (!new Callers().includes("org.testcontainers.dockerclient.RootlessDocker", "<clinit>")) {
                    reached("native:" + call[0]);
                }
                break;
            case FOREIGN_CALL:
            case INCUBATING_FOREIGN_CALL:
                reached("native:linker");
                break;
            default:
                throw new IllegalArgumentException("Nothing handles " + hook);
        }
    }

    private void connected(InetAddress address, int port) throws IOException {
        boolean ownServer = ownPorts.contains(port)
                && (address.isLoopbackAddress()
                        || address.isAnyLocalAddress()
                        || NetworkInterface.getByInetAddress(address) != null);
        if (!ownServer) {
            reached("network:" + address.getHostAddress() + ":" + port);
        }
    }

    /** Notes a DNS look-up, unless it is of this machine, or of .localhost or .invalid, whose answers RFC 6761 fixes. */
    private void lookedUp(String host) throws IOException {
        String dotted = "." + host;
        if (!dotted.endsWith(".localhost") && !dotted.endsWith(".invalid") && !host.equalsIgnoreCase(ownName)) {
            reached("network:" + host);
        }
    }

    private static String readOwnName() {
        try (RandomAccessFile name = new RandomAccessFile("/proc/sys/kernel/hostname", "r")) {
            return name.readLine();
        } catch (IOException unknown) {
            return "localhost";
        }
    }

    private static boolean isCalledBy(String... classPrefixes) {
        return Callers.isIn(new Callers().firstOutside("java.", "jdk."), classPrefixes);
    }

    private static boolean isOfJdk(@Nullable Class<?> caller) {
        return caller == null
                || caller.getClassLoader() == null
                || String.valueOf(caller.getProtectionDomain().getCodeSource()).startsWith("(jrt:");
    }

    private void reached(String what) {
        if (!journal.repeats(Access.Kind.OUTSIDE, what)) {
            StackTraceElement caller = new Callers().firstOutsideJdk();
            if (!Callers.isRunner(caller)) {
                journal.add(Access.Kind.OUTSIDE, what, caller.toString());
            }
        }
    }
}
