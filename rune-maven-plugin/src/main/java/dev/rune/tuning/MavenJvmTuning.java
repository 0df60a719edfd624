package dev.rune.tuning;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the optimising compiler out of Maven's own JVM. In a short build on few cores it takes more time from
 * compilers and tests than its code gives back.
 */
public final class MavenJvmTuning {
    /** With more cores, the compiler has idle ones to itself. */
    private static final int MAX_CORES = 4;

    /** A build that keeps Maven's own JVM busy for longer runs its hot code often enough to repay optimising it. */
    private static final long LONG_BUILD_CPU_MILLIS = 180_000;

    /** Only C2 uses the processor's instructions for hashing, on which the cache spends most of its time. */
    private static final String DIRECTIVES =
            "[{match: \"sun/security/provider/*.*\", c2: {Enable: true, Exclude: false}},"
                    + " {match: \"*.*\", c2: {Exclude: true}}]";

    private final TuningStore store;
    private final String key;
    private @Nullable Thread change;

    /** The build is named by whatever sets it apart from others: its project and its goals. */
    public MavenJvmTuning(Path home, String build) {
        store = new TuningStore(home);
        key = "maven-" + UUID.nameUUIDFromBytes(build.getBytes(UTF_8));
    }

    /** Only for a JVM that ends with the build. Makes the change on another thread, as JMX is slow to start. */
    public void start(Path tempFolder, Consumer<String> notice) {
        boolean suits = Runtime.getRuntime().availableProcessors() <= MAX_CORES
                && store.read(key).applyAsLong("cpuMillis") < LONG_BUILD_CPU_MILLIS;
        if (suits) {
            change = new Thread(() -> excludeOptimisingCompiler(tempFolder, notice), "rune-tuning");
            change.setDaemon(true);
            change.start();
        }
    }

    public void finish() throws IOException, InterruptedException {
        if (change != null) {
            change.join();
        }
        long cpuMillis = ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toMillis();
        store.write(key, Map.of("cpuMillis", cpuMillis));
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
