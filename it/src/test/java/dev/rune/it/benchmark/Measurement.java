package dev.rune.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.Reports;
import dev.rune.it.fixture.Xml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One build, on Linux.
 *
 * @param cpuSeconds of Maven and all its children
 * @param peakMegabytes the most that they held in memory together
 * @param tests each as its class, its name and its outcome, sorted
 */
record Measurement(double wallSeconds, double cpuSeconds, double peakMegabytes, List<String> tests) {
    private static final long SAMPLE_MILLIS = 100;
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+)");
    private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.]+)s");

    /** The project's .mvn/extensions.xml is replaced. */
    static Measurement of(Contender contender, Path project, List<String> goals) throws Exception {
        String extension = contender.extension().isEmpty()
                ? ""
                : "<extension>" + Xml.coordinates(contender.extension()) + "</extension>";
        Files.writeString(
                Files.createDirectories(project.resolve(".mvn")).resolve("extensions.xml"),
                "<extensions>" + extension + "</extensions>");
        Path log = project.resolveSibling("build.log");
        Path times = project.resolveSibling("times.log");
        List<String> command = new ArrayList<>(
                List.of("sh", "-c", "\"$@\"; status=$?; times > \"$0\"; exit $status", times.toString()));
        command.addAll(
                List.of(contender.launcher().toString(), "-B", "-ntp", "-Dmaven.repo.local=" + Environment.REPOSITORY));
        command.addAll(contender.arguments());
        command.addAll(goals);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("RUNE_.*|MAVEN_.*"));
        builder.environment()
                .put(
                        "RUNE_HOME",
                        project.resolveSibling("home of " + contender.name()).toString());

        builder.environment().putAll(contender.environment());
        long started = System.nanoTime();
        Process build = builder.start();
        long peak = 0;
        while (!build.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS)) {
            peak = Math.max(
                    peak,
                    build.descendants()
                            .mapToLong(Measurement::residentKilobytes)
                            .sum());
        }
        double wall = (System.nanoTime() - started) / 1e9;

        assertThat(build.exitValue())
                .withFailMessage("%s failed. See %s", contender.name(), log)
                .isZero();
        double cpu = TIME.matcher(Files.readString(times))
                .results()
                .mapToDouble(time -> 60 * Double.parseDouble(time.group(1)) + Double.parseDouble(time.group(2)))
                .sum();
        return new Measurement(
                wall,
                cpu,
                peak / 1024.0,
                new Reports(project).cases().stream().sorted().toList());
    }

    private static long residentKilobytes(ProcessHandle process) {
        try {
            Matcher resident = RESIDENT.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return resident.find() ? Long.parseLong(resident.group(1)) : 0;
        } catch (IOException ended) {
            return 0;
        }
    }
}
