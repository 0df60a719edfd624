package dev.rune.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Contenders that build a project in turns. */
final class Race {
    private static final int ROUNDS = Integer.getInteger("benchmark.rounds", 3);
    static final String PROJECT = System.getProperty("benchmark.project", "");

    private final Map<Contender, List<Measurement>> runs = new LinkedHashMap<>();

    /** Runs them and prints their figures. The first is stock Maven. */
    Race(String title, List<Contender> contenders, Heat heat) throws Exception {
        List<String> tests = null;
        // Round 0 downloads plugins and gives each contender its history.
        for (int round = 0; round <= ROUNDS; round++) {
            for (Contender contender : contenders) {
                Measurement run = heat.run(contender, round);
                tests = tests == null ? run.tests() : tests;
                if (!contender.arguments().contains("-DskipTests")) {
                    assertThat(run.tests())
                            .as("The tests of %s", contender.name())
                            .isNotEmpty()
                            .isEqualTo(tests);
                }
                if (round > 0) {
                    runs.computeIfAbsent(contender, first -> new ArrayList<>()).add(run);
                }
            }
        }
        System.out.printf(
                "%n%s: %d tests, medians of %d rounds%n%-28s %8s %8s %9s %9s%n",
                title, tests.size(), ROUNDS, "", "wall s", "CPU s", "peak MB", "x stock");
        runs.forEach((contender, own) -> System.out.printf(
                Locale.ROOT,
                "%-28s %8.1f %8.1f %9.0f %9.2f%n",
                contender.name(),
                median(own, Measurement::wallSeconds),
                median(own, Measurement::cpuSeconds),
                median(own, Measurement::peakMegabytes),
                speed(contender, contenders.get(0))));
    }

    double seconds(Contender contender) {
        return median(runs.get(contender), Measurement::wallSeconds);
    }

    /** Ratios are taken within a round, as the machine's speed drifts. */
    double speed(Contender own, Contender other) {
        return median(
                IntStream.range(0, ROUNDS).boxed().toList(),
                round -> runs.get(other).get(round).wallSeconds()
                        / runs.get(own).get(round).wallSeconds());
    }

    private static <T> double median(List<T> all, ToDoubleFunction<T> figure) {
        double[] sorted = all.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    static List<String> goals(String usual) {
        return List.of(System.getProperty("benchmark.goals", usual).trim().split("\\s+"));
    }

    /** The user's own files stay as they are. */
    static Path copyOfProject(Path copy) throws IOException {
        Path original = Environment.CHECKOUT.resolve(PROJECT).toRealPath();
        assertThat(original.resolve("pom.xml")).as("benchmark.project").isRegularFile();
        Files.createDirectories(copy.getParent());
        try (Stream<Path> files = Files.walk(original)) {
            for (Path file : files.toList()) {
                Files.copy(
                        file,
                        copy.resolve(original.relativize(file)),
                        StandardCopyOption.COPY_ATTRIBUTES,
                        LinkOption.NOFOLLOW_LINKS);
            }
        }
        return copy;
    }

    interface Heat {
        Measurement run(Contender contender, int round) throws Exception;
    }
}
