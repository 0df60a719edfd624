package dev.rune.extension.watch;

import static java.util.stream.Collectors.joining;

import dev.rune.extension.watch.files.Layout;
import dev.rune.jvm.process.ProcessMarks;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;

/** Starts Maven anew with the same command line, after a change to a file that it reads only as it starts. */
final class Relaunch {
    /** This variable names the file by which one Maven tells the next how many rounds there have been. */
    private static final String HANDOVER = "RUNE_WATCH_ROUNDS";

    /** A relaunched Maven exits with this status to be relaunched again, so that no chain of them grows. */
    private static final int AGAIN = 75;

    private static final long POLL_MILLIS = 500;

    private Relaunch() {}

    /** Returns the number of rounds that earlier Mavens of this watch have run. */
    static int roundsSoFar(MavenSession session) throws IOException {
        String file = MavenRuntime.variable(session, HANDOVER);
        if (file == null) {
            return 0;
        }
        int rounds = Integer.parseInt(Files.readString(Path.of(file)));
        // The file's absence tells the first Maven that this one has started.
        Files.delete(Path.of(file));
        return rounds;
    }

    /** Returns the exit status of the watch. */
    static int run(MavenSession session, int rounds, Path tempFolder) throws IOException, InterruptedException {
        String inherited = MavenRuntime.variable(session, HANDOVER);
        Path handover = inherited == null ? tempFolder.resolve("rounds") : Path.of(inherited);
        Files.writeString(handover, Integer.toString(rounds));
        if (inherited != null) {
            return AGAIN;
        }
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("maven.home"), "bin", "mvn").toString()));
        Stream.of(ProcessHandle.current().info().arguments().orElse(new String[0]))
                .dropWhile(argument -> !argument.endsWith("classworlds.launcher.Launcher"))
                .skip(1)
                .forEach(command::add);
        if (command.size() == 1 || MavenRuntime.isLongLived(session)) {
            throw new IOException(
                    "A file in .mvn has changed that Maven reads only as it starts. Start the watch again.");
        }
        try (ProcessMarks marks = new ProcessMarks(tempFolder)) {
            ProcessBuilder maven = new ProcessBuilder(command).inheritIO();
            // The command line has these arguments already.
            maven.environment().remove("MAVEN_ARGS");
            maven.environment().putAll(Map.of(HANDOVER, handover.toString(), marks.variable, "watch"));
            marks.guard(unguarded -> {});
            int status = AGAIN;
            while (status == AGAIN) {
                String settings = stampsOfSettings(session);
                status = await(maven.start());
                if (status == 1 && Files.exists(handover)) {
                    MavenRuntime.standardError(session)
                            .println("Maven did not start. The watch waits for a change in .mvn.");
                    while (stampsOfSettings(session).equals(settings)) {
                        Thread.sleep(POLL_MILLIS);
                    }
                    status = AGAIN;
                }
            }
            return status;
        }
    }

    private static String stampsOfSettings(MavenSession session) {
        return Layout.READ_AT_LAUNCH.stream()
                .map(name -> Access.stamp(
                        Modules.root(session).resolve(".mvn").resolve(name).toString()))
                .collect(joining(" "));
    }

    /** A signal for this Maven is passed on, and the watch is let end in good order. */
    private static int await(Process maven) throws InterruptedException {
        Thread onShutdown = new Thread(() -> {
            maven.destroy();
            maven.onExit().join();
        });
        Runtime.getRuntime().addShutdownHook(onShutdown);
        int status = maven.waitFor();
        if (status == AGAIN) {
            Runtime.getRuntime().removeShutdownHook(onShutdown);
        }
        return status;
    }
}
