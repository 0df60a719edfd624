package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints how long a stop takes, and how a large run fares in a small heap. It runs only if named with -Dit.test. */
class LimitsBenchmark extends FixtureCase {
    private static final int RUNS = 3;
    private static final long TIMEOUT_MILLIS = 4000;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ignores interrupts | ''
            shutdown hook blocks | Probe.onExit(() -> Probe.hang());
            frozen with a child that ignores SIGTERM | Probe.sh("trap : TERM; kill -STOP $PPID; while :; do sleep 1; done");
            """)
    void stop(String kind, String resistance) throws Exception {
        project.module("a").jupiter().testThat("ATest", resistance + "Probe.hang();");
        List<Long> millis = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            Build build = project.mvn("test", "-Drune.testTimeout=" + TIMEOUT_MILLIS + "ms")
                    .failed();
            assertThat(build.results()).containsExactly("a.ATest#works timed-out");
            millis.add(timeOf(build, "run-finished") - timeOf(build, "test-started") - TIMEOUT_MILLIS);
        }
        System.out.printf("From the deadline to the end of the run, %s: %s ms%n", kind, millis);
    }

    @Test
    void hundredThousandTests() throws Exception {
        project.environment("MAVEN_OPTS", "-Xmx256m -Xlog:gc:file=gc.log");
        FixtureModule module = project.module("a").jupiter();
        for (int i = 0; i < 100; i++) {
            module.test(
                    "Many" + i + "Test",
                    "class Many" + i + "Test { @RepeatedTest(1000) void works(RepetitionInfo row) {"
                            + " System.out.println(\"ran\"); assertNotEquals(0, row.getCurrentRepetition() % 10); } }");
        }

        Build build = project.mvn("test", "-Drune.junit=target/all.xml").failed();

        assertThat(build.results()).hasSize(100_000);
        assertThat(project.read("target/all.xml")).contains("tests=\"100000\"");
        System.out.printf(
                "100,000 tests, a tenth failing: %d ms, at most %d MB of heap after a collection%n",
                timeOf(build, "run-finished") - timeOf(build, "run-started"), mostHeap());
    }

    @Test
    void hundredThousandTestsInTheCache() throws Exception {
        project.environment("MAVEN_OPTS", "-Xmx256m -Xlog:gc:file=gc.log");
        FixtureModule module = project.module("a").jupiter();
        for (int i = 0; i < 100; i++) {
            String name = "OneOfManyClassesWithNamesAsLongAsASentence" + i + "Test";
            module.test(name, """
                    class %s {
                      @RepeatedTest(1000) void hasALongNameTooAndPrintsALine() { System.out.println("x".repeat(200)); }
                    }""".formatted(name));
        }

        for (String outcome : List.of("ok", "cached")) {
            assertThat(project.mvn("test", "-Drune.cache").succeeded().log()).containsPattern(outcome + " +a ");
            System.out.printf(
                    "100,000 tests with the cache, %s: at most %d MB of heap after a collection%n",
                    outcome, mostHeap());
        }
    }

    private int mostHeap() throws IOException {
        return Pattern.compile("->(\\d+)M")
                .matcher(project.read("gc.log"))
                .results()
                .mapToInt(after -> Integer.parseInt(after.group(1)))
                .max()
                .orElseThrow();
    }

    @Test
    void threeHundredModules() throws Exception {
        for (int i = 0; i < 300; i++) {
            // Every module has tests waiting, though only one in ten has a class that is worth a JVM.
            FixtureModule module = project.module("m" + i).jupiter().testThat(i % 10 == 0 ? "ATest" : "Helper", "");
            if (i > 0) {
                module.dependsOn("m" + (i - 1) / 2);
            }
        }
        int stock = 32;
        while (project.environment("MAVEN_OPTS", heapOf(stock))
                        .stock("clean", "verify")
                        .exitStatus()
                != 0) {
            stock += 16;
        }
        project.environment("MAVEN_OPTS", heapOf(stock + 100));
        project.module("m0").testThat("ATest", "Gate.await(\"../m299/target/classes/m299/Main.class\");");
        for (String schedule : List.of("modules", "classes")) {
            assertThat(project.mvn("clean", "verify", "-Drune.schedule=" + schedule)
                            .succeeded()
                            .results())
                    .hasSize(30);
        }
        System.out.printf("300 modules: stock Maven needs -Xmx%dm, and Rune runs in 100 MB more%n", stock);
    }

    private static String heapOf(int megabytes) {
        return "-XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError -Xmx" + megabytes + "m";
    }

    private static long timeOf(Build build, String event) {
        return Instant.parse(build.events(event).get(0).get("time").getAsString())
                .toEpochMilli();
    }
}
