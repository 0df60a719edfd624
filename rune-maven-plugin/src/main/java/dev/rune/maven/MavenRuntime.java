package dev.rune.maven;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.maven.execution.MavenSession;
import org.jspecify.annotations.Nullable;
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

    /**
     * Reads a variable through the session, because the environment of a program that embeds Maven is not that of the build. mvnd is the
     * reverse: it gives its JVM the client's variables, while the session's are in capitals or those of an earlier build.
     */
    public static @Nullable String variable(MavenSession session, String name) {
        return isMvnd(session)
                ? System.getenv(name)
                : session.getSystemProperties().getProperty("env." + name);
    }

    public static Map<String, String> environment(MavenSession session) {
        if (isMvnd(session)) {
            return new HashMap<>(System.getenv());
        }
        Map<String, String> all = new HashMap<>();
        session.getSystemProperties().forEach((name, value) -> {
            if (name.toString().startsWith("env.")) {
                all.put(name.toString().substring("env.".length()), value.toString());
            }
        });
        return all;
    }

    /** Standard output, without the log prefix that Maven 4 puts on each line of System.out. */
    public static PrintStream standardOutput(MavenSession session) {
        return prefixesOutput(session) ? new PrintStream(new FileOutputStream(FileDescriptor.out), true) : System.out;
    }

    public static PrintStream standardError(MavenSession session) {
        return prefixesOutput(session) ? new PrintStream(new FileOutputStream(FileDescriptor.err), true) : System.err;
    }

    /** Writes to the terminal past Maven's streams, which strip escape codes. Their lock keeps lines from mixing. */
    public static Consumer<byte[]> terminal() {
        PrintStream raw = new PrintStream(new FileOutputStream(FileDescriptor.out));
        return bytes -> {
            synchronized (System.out) {
                raw.write(bytes, 0, bytes.length);
            }
        };
    }

    public static boolean isQuiet() {
        return !LoggerFactory.getLogger("dev.rune").isInfoEnabled();
    }

    /** False under -B, -q or -l, and where the output is a daemon's or another program's. */
    public static boolean mayDrawOnTerminal(MavenSession session) {
        return session.getRequest().isInteractiveMode()
                && !isQuiet()
                && !isLongLived(session)
                && !System.getProperty("sun.java.command", "").matches("(?s).* (-l|--log-file)[ =].*");
    }

    /** True if Maven has turned colour on, given --color and style.color. */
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
                // The class has moved between Maven's versions, so the next name is tried.
            }
        }
        return false;
    }

    private static boolean prefixesOutput(MavenSession session) {
        return !session.getSystemProperties().getProperty("maven.version", "3").startsWith("3") && !isMvnd(session);
    }
}
