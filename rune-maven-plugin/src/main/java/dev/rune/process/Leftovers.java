package dev.rune.process;

import dev.rune.progress.Activities;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Ends processes that tests have left running. */
public final class Leftovers {
    /** Time for a helper to see that its JVM has gone, and to end by itself. */
    private static final long GRACE_MILLIS = 400;

    private static final long TERMINATION_MILLIS = 250;
    private static final long POLL_MILLIS = 10;

    private Leftovers() {}

    /** Returns the command lines, by process id, of those that had to be ended and are not children of the others. */
    public static Map<Long, String> end(Collection<ProcessHandle> processes, boolean inHaste) {
        List<ProcessHandle> left = survivors(processes, inHaste ? 0 : GRACE_MILLIS);
        Map<Long, String> commands = new LinkedHashMap<>();
        for (ProcessHandle process : left) {
            if (process.parent().filter(left::contains).isEmpty()) {
                commands.put(process.pid(), commandOf(process));
            }
        }
        left.forEach(ProcessHandle::destroy);
        kill(survivors(left, TERMINATION_MILLIS));
        return commands;
    }

    public static void kill(Collection<ProcessHandle> processes) {
        processes.forEach(ProcessHandle::destroyForcibly);
        survivors(processes, TERMINATION_MILLIS);
    }

    /** Testcontainers' reaper outlives a JVM on purpose, to remove its containers, and then ends by itself. */
    public static boolean isContainerReaper(ProcessHandle process) {
        return commandOf(process).matches("(?is)(\\S+\\s+){0,2}(\\S*[/_.-])?ryuk([._-]\\S*)?(\\s.*)?");
    }

    private static String commandOf(ProcessHandle process) {
        return process.info().commandLine().orElse("number " + process.pid());
    }

    private static List<ProcessHandle> survivors(Collection<ProcessHandle> processes, long millis) {
        List<ProcessHandle> left = new ArrayList<>(processes);
        long deadline = Activities.now() + millis;
        left.removeIf(process -> !Proc.isRunning(process));
        while (!left.isEmpty() && Activities.now() < deadline) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            left.removeIf(process -> !Proc.isRunning(process));
        }
        return left;
    }
}
