package dev.rune.maven;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.maven.execution.MavenSession;
import org.slf4j.LoggerFactory;

/** Facts about the Maven that Rune runs in. */
public final class MavenRuntime {
    private MavenRuntime() {}

    public static String runeVersion() {
        return requireNonNull(MavenRuntime.class.getPackage().getImplementationVersion(), "Rune's manifest");
    }

    /** True unless Maven's own launcher started this JVM for one build: under mvnd, or embedded in another program. */
    public static boolean isLongLived(MavenSession session) {
        return isMvnd(session) || !System.getProperty("sun.java.command", "").contains("classworlds.launcher.Launcher");
    }

    public static boolean isMvnd(MavenSession session) {
        return System.getProperty("mvnd.home") != null
                || session.getSystemProperties().containsKey("mvnd.home");
    }

    /** Standard output, without the log prefix that Maven 4 puts on each line of System.out. */
    public static PrintStream standardOutput(MavenSession session) {
        return prefixesOutput(session) ? new PrintStream(new FileOutputStream(FileDescriptor.out), true) : System.out;
    }

    public static PrintStream standardError(MavenSession session) {
        return prefixesOutput(session) ? new PrintStream(new FileOutputStream(FileDescriptor.err), true) : System.err;
    }

    /** Writes past the streams that Maven wraps, which strip escape codes, but not into the middle of a line of theirs. */
    public static Consumer<byte[]> terminal() {
        PrintStream raw = new PrintStream(new FileOutputStream(FileDescriptor.out));
        return bytes -> {
            synchronized (System.out) {
                raw.write(bytes, 0, bytes.length);
            }
        };
    }

    /** False under -B, -q or -l, and where the output is a daemon's or another program's. */
    public static boolean mayDrawOnTerminal(MavenSession session) {
        return session.getRequest().isInteractiveMode()
                && LoggerFactory.getLogger("dev.rune").isInfoEnabled()
                && !isLongLived(session)
                && !System.getProperty("sun.java.command", "").matches("(?s).* (-l|--log-file)[ =].*");
    }

    /** What Maven has made of --color and style.color. */
    public static boolean hasColour() {
        for (String name :
                List.of("org.apache.maven.jline.MessageUtils", "org.apache.maven.shared.utils.logging.MessageUtils")) {
            try {
                return (Boolean) MavenSession.class
                        .getClassLoader()
                        .loadClass(name)
                        .getMethod("isColorEnabled")
                        .invoke(null);
            } catch (ReflectiveOperationException otherMaven) {
                // The class has moved between versions.
            }
        }
        return false;
    }

    private static boolean prefixesOutput(MavenSession session) {
        return !session.getSystemProperties().getProperty("maven.version", "3").startsWith("3") && !isMvnd(session);
    }
}
