package dev.rune.tuning;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Keeps the optimising compiler out of Maven's own JVM. In a short build on few cores it takes more time from
 * compilers and tests than its code gives back.
 */
public final class MavenJvmTuning {
    /** With more cores, the compiler has idle ones to itself. */
    private static final int MAX_CORES = 4;

    /** Only C2 uses the processor's instructions for hashing, on which the cache spends most of its time. */
    private static final String DIRECTIVES =
            "[{match: \"sun/security/provider/*.*\", c2: {Enable: true, Exclude: false}},"
                    + " {match: \"*.*\", c2: {Exclude: true}}]";

    private MavenJvmTuning() {}

    /** Only for a JVM that ends with the build. Makes the change on another thread, as JMX is slow to start. */
    public static void start(Path tempFolder, Consumer<String> notice) {
        if (Runtime.getRuntime().availableProcessors() <= MAX_CORES) {
            Thread change = new Thread(() -> excludeOptimisingCompiler(tempFolder, notice), "rune-tuning");
            change.setDaemon(true);
            change.start();
        }
    }

    private static void excludeOptimisingCompiler(Path tempFolder, Consumer<String> notice) {
        if (JitFlags.userHasChosen(
                String.join(" ", ManagementFactory.getRuntimeMXBean().getInputArguments()))) {
            return;
        }
        try {
            Path directive = Files.writeString(tempFolder.resolve("compiler.json"), DIRECTIVES);
            Object answer = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "compilerDirectivesAdd",
                            new Object[] {new String[] {"\"" + directive + "\""}},
                            new String[] {String[].class.getName()});
            if (String.valueOf(answer).contains("added")) {
                notice.accept("Rune turned off the C2 compiler in Maven's JVM (rune.tuneJvm).");
            }
        } catch (IOException | JMException | RuntimeException notHotSpot) {
            // Such a JVM just runs as it is.
        }
    }
}
