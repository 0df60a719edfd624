package dev.rune.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Linux's /proc. A process that has ended or is another user's, like any on another system, has nothing. */
public final class Proc {
    private static final Path ROOT = Path.of("/proc");
    private static final int CPU_FIELDS_FROM = 11;
    private static final int MILLIS_PER_TICK = 10;
    private static final int START_TIME_FIELD = 19;

    private Proc() {}

    static boolean exists() {
        return Files.exists(ROOT.resolve("self/environ"));
    }

    /** ProcessHandle takes a zombie for alive, and in a container nobody may ever collect it. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && !status(process)[0].equals("Z");
    }

    /** In clock ticks since the system started. */
    static long startTime(ProcessHandle process) {
        String[] fields = status(process);
        return fields.length > START_TIME_FIELD ? Long.parseLong(fields[START_TIME_FIELD]) : 0;
    }

    /** In bytes: what programs could take without swapping. The JDK's figure for free memory leaves out caches. */
    static long availableMemory() {
        return Pattern.compile("MemAvailable: +(\\d+) kB")
                .matcher(read(ROOT.resolve("meminfo")))
                .results()
                .mapToLong(line -> 1024 * Long.parseLong(line.group(1)))
                .findFirst()
                .orElse(Long.MAX_VALUE);
    }

    /** Of this process, and of the children that it has waited for. */
    public static long cpuMillis() {
        String[] fields = status(ProcessHandle.current());
        return MILLIS_PER_TICK
                * Arrays.stream(fields)
                        .skip(CPU_FIELDS_FROM)
                        .limit(4)
                        .mapToLong(Long::parseLong)
                        .sum();
    }

    static boolean hasInEnvironment(ProcessHandle process, String entry) {
        return read(process, "environ").contains(entry);
    }

    /** The pipes that are its standard output and error. */
    static Set<String> outputPipes(ProcessHandle process) {
        return Stream.of("fd/1", "fd/2")
                .map(name -> pipeWrittenBy(file(process, name)))
                .filter(pipe -> !pipe.isEmpty())
                .collect(toSet());
    }

    static boolean writesTo(ProcessHandle process, Set<String> pipes) {
        try (Stream<Path> descriptors = Files.list(file(process, "fd"))) {
            return descriptors.map(Proc::pipeWrittenBy).anyMatch(pipes::contains);
        } catch (IOException | UncheckedIOException gone) {
            return false;
        }
    }

    private static String pipeWrittenBy(Path descriptor) {
        try {
            String target = Files.readSymbolicLink(descriptor).toString();
            return target.startsWith("pipe:")
                            && Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                                    .contains(PosixFilePermission.OWNER_WRITE)
                    ? target
                    : "";
        } catch (IOException gone) {
            return "";
        }
    }

    /** The fields after the program's name, which may hold spaces and brackets. */
    private static String[] status(ProcessHandle process) {
        String line = read(process, "stat");
        return line.substring(line.lastIndexOf(')') + 1).trim().split(" ", -1);
    }

    private static String read(ProcessHandle process, String name) {
        return read(file(process, name));
    }

    private static String read(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return new String(in.readAllBytes(), ISO_8859_1);
        } catch (IOException gone) {
            return "";
        }
    }

    private static Path file(ProcessHandle process, String name) {
        return ROOT.resolve(process.pid() + "/" + name);
    }
}
