package dev.rune.jvm.process;

import static java.util.stream.Collectors.toList;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a build's processes by a variable in their environment, which a daemon keeps when it leaves its parent. The
 * variable's name is the build's own, so a build that a test starts adds its mark and keeps this one.
 */
public final class ProcessMarks implements Closeable {
    /** This script waits for its input to end, which happens only if Maven's JVM dies before it has cleaned up. */
    private static final String SWEEPER = String.join(
            "\n",
            "trap '' HUP INT TERM",
            "read -r nothing",
            "for signal in TERM KILL; do",
            "  for pid in $(grep -lsa \"$1=\" /proc/[0-9]*/environ | cut -d/ -f3); do",
            "    grep -qsaiE '^[^-]*ryuk' /proc/$pid/cmdline || kill -s $signal $pid",
            "  done",
            "  sleep 1",
            "done",
            "rm -rf \"$2\"");

    public final String variable =
            "RUNE_RUN_" + UUID.randomUUID().toString().replace("-", "").toUpperCase(Locale.ROOT);
    private final Path tempFolder;
    private final Set<ProcessHandle> spared = ConcurrentHashMap.newKeySet();
    private boolean guarding;
    private @Nullable Process sweeper;

    public ProcessMarks(Path tempFolder) {
        this.tempFolder = tempFolder;
    }

    /** The processes in whose environment the variable has this value. */
    public List<ProcessHandle> find(String value) {
        return withEntry(variable + "=" + value + "\0").collect(toList());
    }

    /** Lets processes run until the build ends, as later tests and goals may use them. */
    public void spare(Collection<ProcessHandle> processes) {
        spared.addAll(processes);
    }

    /** True for a spared process and for its descendants. */
    public boolean isSpared(ProcessHandle process) {
        return !spared.isEmpty()
                && (spared.contains(process)
                        || process.parent().filter(this::isSpared).isPresent());
    }

    /** Starts, once, a shell in a session of its own that ends the marked processes if Maven is killed. */
    public synchronized void guard(Consumer<String> warning) {
        if (guarding || !Proc.exists()) {
            return;
        }
        guarding = true;
        try {
            sweeper = new ProcessBuilder("setsid", "sh", "-c", SWEEPER, "rune-sweeper", variable, tempFolder.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            warning.accept("If Maven is killed, processes that tests started will stay: " + e.getMessage());
        }
    }

    /** Call when the build ends. It ends the spared processes, and what they have started. */
    @Override
    public synchronized void close() {
        if (!spared.isEmpty()) {
            Leftovers.end(this::sparedAndTheirs, true);
        }
        if (sweeper != null) {
            sweeper.toHandle().destroyForcibly();
            sweeper = null;
        }
    }

    private List<ProcessHandle> sparedAndTheirs() {
        Stream<ProcessHandle> families = spared.stream()
                .filter(ProcessHandle::isAlive)
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()));
        return Stream.concat(families, withEntry(variable + "="))
                .distinct()
                .filter(process -> !Leftovers.isContainerReaper(process))
                .collect(toList());
    }

    private static Stream<ProcessHandle> withEntry(String start) {
        return ProcessHandle.allProcesses().filter(process -> Proc.hasInEnvironment(process, start));
    }
}
