package dev.rune.it.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.RunningWatch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Measures a watch: that it stays level over many rounds, what it costs when idle, and how it scales with modules. */
class WatchBenchmark {
    private static final int ROUNDS = Integer.getInteger("benchmark.watchRounds", 500);
    private static final int TIMED_ROUNDS = 9;
    private static final long IDLE_MILLIS = 30_000;

    /** A user does not save again at once, so a spare JVM has this long to get ready. */
    private static final long THINKING_MILLIS = 2000;

    private static final String CODE = "public class Code { public static int of() { return %d; } }";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    @Test
    void aLongWatchStaysLevelAndAnIdleOneRests() throws Exception {
        Fixture project = new Fixture(scratch);
        FixtureModule module = modules(project, 1);
        try (RunningWatch watch = new RunningWatch(project.start("rune:watch"))) {
            ProcessHandle maven = watch.build.maven();
            watch.finishedRound();
            Map<String, Long> early = Map.of();
            for (int round = 1; round <= ROUNDS; round++) {
                module.main("Code", CODE.formatted(round));
                assertThat(watch.finishedRound().isGreen()).isTrue();
                if (round == ROUNDS / 5) {
                    early = resourcesOf(maven);
                }
            }
            Map<String, Long> late = resourcesOf(maven);
            long before = cpuMillis(maven);
            Thread.sleep(IDLE_MILLIS);
            double idle = 100.0 * (cpuMillis(maven) - before) / IDLE_MILLIS;
            System.out.printf(
                    "Round %d: %s%nRound %d: %s%nIdle: %.2f%% of a core%n", ROUNDS / 5, early, ROUNDS, late, idle);

            early.forEach((name, amount) -> assertThat(late.get(name)).as(name).isLessThan(amount * 6 / 5 + 3));
            assertThat(idle).isLessThan(1);
        }
    }

    @Test
    void anEditInOneOfManyModulesRunsOnlyItsTest() throws Exception {
        for (int count : List.of(10, 100)) {
            Fixture project = new Fixture(Files.createDirectory(scratch.resolve("of " + count)));
            FixtureModule last = modules(project, count);
            List<Long> millis = new ArrayList<>();
            try (RunningWatch watch = new RunningWatch(project.start("rune:watch"))) {
                watch.finishedRound();
                for (int round = 1; round <= TIMED_ROUNDS; round++) {
                    Thread.sleep(THINKING_MILLIS);
                    long saved = System.currentTimeMillis();
                    last.main("Code", CODE.formatted(round));
                    JsonObject verdict = watch.await("impacted-finished");
                    assertThat(verdict.get("passed").getAsInt()).isEqualTo(1);
                    millis.add(Instant.parse(verdict.get("time").getAsString()).toEpochMilli() - saved);
                }
            }
            System.out.printf(
                    "%d modules, during the last round's full run: %d ms%n",
                    count, millis.stream().sorted().toList().get(TIMED_ROUNDS / 2));
        }
    }

    /** Returns the last of these many modules. */
    private static FixtureModule modules(Fixture project, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> project.module("m" + index)
                        .jupiter()
                        .main("Code", CODE.formatted(0))
                        .testThat("CodeTest", "assertTrue(Code.of() >= 0);"))
                .toList()
                .get(count - 1);
    }

    private static Map<String, Long> resourcesOf(ProcessHandle maven) throws Exception {
        Thread.sleep(THINKING_MILLIS);
        jcmd(maven, "GC.run");
        String heap = jcmd(maven, "GC.class_histogram");
        return new TreeMap<>(Map.of(
                "heap KB",
                number(heap, "Total +\\d+ +(\\d+)") / 1024,
                "metaspace KB",
                number(jcmd(maven, "GC.heap_info"), "Metaspace +used (\\d+)K"),
                "threads",
                (long) new File("/proc/" + maven.pid() + "/task").list().length,
                "open files",
                (long) new File("/proc/" + maven.pid() + "/fd").list().length));
    }

    private static long number(String text, String pattern) {
        return Long.parseLong(Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }

    private static String jcmd(ProcessHandle jvm, String command) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return new String(
                new ProcessBuilder(jcmd, Long.toString(jvm.pid()), command)
                        .start()
                        .getInputStream()
                        .readAllBytes(),
                UTF_8);
    }

    /** The spare JVMs count too. */
    private static long cpuMillis(ProcessHandle maven) {
        return Stream.concat(Stream.of(maven), maven.descendants())
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis())
                .sum();
    }
}
