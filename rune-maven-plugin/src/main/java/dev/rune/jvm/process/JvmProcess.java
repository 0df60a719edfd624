package dev.rune.jvm.process;

import static java.util.stream.Collectors.toList;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A test JVM as a process. If the JVM's id is not that of a process that Maven started, no process is touched. */
public final class JvmProcess {
    private final @Nullable ProcessHandle jvm;
    /** The JVM, and the shells between it and Maven. */
    private final Set<ProcessHandle> lineage = new HashSet<>();

    private final Set<String> pipes = new HashSet<>();
    private final long startTime;
    private volatile List<ProcessHandle> lastDescendants = List.of();

    public JvmProcess(long pid) {
        ProcessHandle claimed = ProcessHandle.of(pid).orElse(null);
        ProcessHandle next = claimed;
        while (next != null && !next.equals(ProcessHandle.current())) {
            lineage.add(next);
            next = next.parent().orElse(null);
        }
        jvm = next == null || lineage.isEmpty() ? null : claimed;
        startTime = jvm == null ? 0 : Proc.startTime(jvm);
        if (jvm != null) {
            pipes.addAll(Proc.outputPipes(jvm));
            pipes.removeAll(Proc.outputPipes(ProcessHandle.current()));
        }
    }

    /** Asks the JVM to end, which lets its shutdown hooks run. */
    public void terminate() {
        if (jvm != null) {
            jvm.destroy();
        }
    }

    public void kill() {
        if (jvm != null) {
            jvm.destroyForcibly();
        }
    }

    /** Returns the JVM's descendants and remembers them, since they can be found only while the JVM lives. */
    public List<ProcessHandle> descendants() {
        lastDescendants = jvm == null ? List.of() : jvm.descendants().collect(toList());
        return lastDescendants;
    }

    /** Returns the holders of the JVM's output or, on a system that can't tell them, all its last known descendants. */
    public List<ProcessHandle> possibleOutputHolders() {
        return Proc.exists() ? outputHolders() : lastDescendants;
    }

    /** The processes that inherited the JVM's output. Surefire waits for as long as one of them lives. */
    public List<ProcessHandle> outputHolders() {
        return pipes.isEmpty()
                ? List.of()
                : ProcessHandle.allProcesses()
                        .filter(other -> !lineage.contains(other)
                                && Proc.startTime(other) >= startTime
                                && Proc.writesTo(other, pipes))
                        .collect(toList());
    }
}
