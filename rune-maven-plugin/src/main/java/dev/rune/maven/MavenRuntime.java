package dev.rune.maven;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import org.apache.maven.execution.MavenSession;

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

    private static boolean prefixesOutput(MavenSession session) {
        return !session.getSystemProperties().getProperty("maven.version", "3").startsWith("3") && !isMvnd(session);
    }
}
