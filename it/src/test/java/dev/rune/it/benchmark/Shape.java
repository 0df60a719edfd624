package dev.rune.it.benchmark;

import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.FixtureModule;
import java.util.stream.IntStream;

/** The generated reactors. A class either computes or sleeps, and classes differ in length. */
enum Shape {
    DEEP_CHAIN,
    WIDE_FAN,
    DOMINANT_MODULE,
    WAITING_SUITES;

    private static final String COMPUTE =
            "Map<Integer, String> seen = new HashMap<>(); for (int i = 0; i < %d * 10_000; i++) { seen.put(i %% 5000, \"n\" + i); } assertEquals(5000, seen.size());";
    private static final String SLEEP = "Thread.sleep(%d);";

    void generate(Fixture project) {
        switch (this) {
            case DEEP_CHAIN -> IntStream.range(0, 6).forEach(i -> module(project, i, i - 1, 4, COMPUTE, 100));
            case WIDE_FAN -> IntStream.range(0, 7).forEach(i -> module(project, i, i == 0 ? -1 : 0, 4, COMPUTE, 100));
            case DOMINANT_MODULE ->
                IntStream.range(0, 4)
                        .forEach(
                                i -> module(project, i, i == 0 ? -1 : 0, i == 2 ? 30 : 3, COMPUTE, i == 2 ? 200 : 100));
            case WAITING_SUITES ->
                IntStream.range(0, 4).forEach(i -> module(project, i, i == 0 ? -1 : 0, 6, SLEEP, 500));
        }
        project.writePoms();
    }

    private static void module(Fixture project, int index, int upstream, int classes, String work, int meanLength) {
        FixtureModule module = project.module("m" + index).jupiter();
        if (upstream >= 0) {
            module.dependsOn("m" + upstream);
        }
        for (int i = 0; i < 20; i++) {
            module.main(
                    "Part" + i,
                    "public record Part" + i
                            + "(java.util.List<String> names) { long count() { return names.stream().filter(name -> !name.isEmpty()).count(); } }");
        }
        for (int i = 0; i < classes; i++) {
            module.testThat("Case" + i + "Test", work.formatted(meanLength * (1 + i % 3) / 2));
        }
    }
}
