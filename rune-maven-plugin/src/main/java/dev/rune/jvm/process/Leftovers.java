package dev.rune.jvm.process;

import dev.rune.progress.Activities;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Ends processes that tests have left running. */
public final class Leftovers {
    /** The time that a helper gets to see that its JVM has gone, and to end by itself. */
    private static final long GRACE_MILLIS = 400;

    private static final long TERMINATION_MILLIS = 250;
    private static final long POLL_MILLIS = 10;
    /** The searches are limited, because a process that can't be killed would be found every time. */
    private static final int MAX_SEARCHES = 4;

    private Leftovers() {}

    /** The processes that don't end by themselves soon. */
    public static List<ProcessHandle> staying(List<ProcessHandle> found) {
        return survivors(found, GRACE_MILLIS);
    }

    /** Returns the processes' command lines by id, leaving out container reapers and children of a listed process. */
    public static Map<Long, String> describe(List<ProcessHandle> left) {
        Map<Long, String> commands = new LinkedHashMap<>();
        for (ProcessHandle process : left) {
            if (process.parent().filter(left::contains).isEmpty() && !isContainerReaper(process)) {
                commands.put(process.pid(), commandOf(process));
            }
        }
        return commands;
    }

    /**
     * Ends what the search finds, and what those processes start while they are being ended. Describes
     * those found first that had to be ended.
     */
    public static Map<Long, String> end(Supplier<List<ProcessHandle>> search, boolean inHaste) {
        List<ProcessHandle> found = search.get();
        List<ProcessHandle> left = survivors(found, inHaste ? 0 : GRACE_MILLIS);
        Map<Long, String> commands = describe(left);
        left.forEach(ProcessHandle::destroy);
        kill(survivors(left, TERMINATION_MILLIS));
        for (int round = 0; round < MAX_SEARCHES && !found.isEmpty(); round++) {
            found = survivors(search.get(), 0);
            kill(found);
        }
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
        return process.info().commandLine().or(process.info()::command).orElse("number " + process.pid());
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
