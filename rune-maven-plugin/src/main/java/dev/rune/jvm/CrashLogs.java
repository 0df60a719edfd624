package dev.rune.jvm;

import static java.util.stream.Collectors.joining;

import dev.rune.wire.JvmIdentity;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what a JVM that crashed has left to explain it. */
final class CrashLogs {
    private static final Pattern OPTION =
            Pattern.compile("-XX:(?:ErrorFile|HeapDumpPath)=(?:\"([^\"]+)\"|'([^']+)'|([^\\s\"']+))");

    private CrashLogs() {}

    /** Returns text that names the JVM's crash files, or else empty. Older files are ignored, as process ids recur. */
    static String of(JvmIdentity jvm, String argLine, long startedAt) {
        String folder = jvm.systemProperties.getOrDefault("user.dir", "");
        List<File> places = new ArrayList<>(List.of(new File(folder), new File("/tmp")));
        Matcher option = OPTION.matcher(argLine);
        while (option.find()) {
            String path = IntStream.rangeClosed(1, 3)
                    .mapToObj(option::group)
                    .filter(Objects::nonNull)
                    .collect(joining())
                    .replace("%p", Long.toString(jvm.pid));
            places.add(new File(path).isAbsolute() ? new File(path) : new File(folder, path));
        }
        return places.stream()
                .flatMap(place -> Stream.of(
                        place,
                        new File(place, "hs_err_pid" + jvm.pid + ".log"),
                        new File(place, "java_pid" + jvm.pid + ".hprof")))
                .filter(file -> file.isFile() && file.lastModified() >= startedAt - 2000)
                .distinct()
                .map(file -> ". See " + file)
                .collect(joining());
    }
}
