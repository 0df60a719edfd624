package dev.rune.jvm.process;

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

/** Reads Linux's /proc. The answers are empty on other systems, and for a process that is gone or can't be read. */
public final class Proc {
    private static final Path ROOT = Path.of("/proc");
    private static final int CPU_FIELDS_FROM = 11;
    private static final int MILLIS_PER_TICK = 10;
    private static final int START_TIME_FIELD = 19;

    private Proc() {}

    static boolean exists() {
        return Files.exists(ROOT.resolve("self/environ"));
    }

    /** False for a zombie, which ProcessHandle takes for alive and which in a container may never be collected. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && !status(process)[0].equals("Z");
    }

    /** Returns when the process started, in clock ticks since the system did. */
    static long startTime(ProcessHandle process) {
        String[] fields = status(process);
        return fields.length > START_TIME_FIELD ? Long.parseLong(fields[START_TIME_FIELD]) : 0;
    }

    /** Returns the bytes that programs could take without swapping. The JDK's figure would leave out the caches. */
    static long availableMemory() {
        return Pattern.compile("MemAvailable: +(\\d+) kB")
                .matcher(read(ROOT.resolve("meminfo")))
                .results()
                .mapToLong(line -> 1024 * Long.parseLong(line.group(1)))
                .findFirst()
                .orElse(Long.MAX_VALUE);
    }

    /** Returns the CPU time of this process and of the children that it has waited for. */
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

    /** Returns the pipes that the process has as its standard output and error. */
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

    /** Returns the fields of the process's stat file after the program's name, which may hold spaces and brackets. */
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
