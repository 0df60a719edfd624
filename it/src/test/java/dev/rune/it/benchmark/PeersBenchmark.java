package dev.rune.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Runs Rune and its peers in turns, and prints their times. The profile {@code benchmark} runs it. */
class PeersBenchmark {
    private static final int ROUNDS = Integer.getInteger("benchmark.rounds", 3);
    private static final String PROJECT = System.getProperty("benchmark.project", "");
    private static final List<String> GOALS =
            List.of(System.getProperty("benchmark.goals", "clean verify").trim().split("\\s+"));
    private static final List<Contender> CONTENDERS = Contender.all().stream()
            .filter(contender -> contender.name().matches(System.getProperty("benchmark.contenders", ".*"))
                    || contender.name().matches(Contender.STOCK + "|" + Contender.RUNE_CLASSES))
            .toList();

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    @Test
    void runeAndItsPeersRunTheSameTests() throws Exception {
        if (!PROJECT.isEmpty()) {
            race(PROJECT, copyOfProject());
            return;
        }
        List<Double> leads = new ArrayList<>();
        for (Shape shape : Shape.values()) {
            if (shape.name().matches("(?i)" + System.getProperty("benchmark.shapes", ".*"))) {
                Fixture project = new Fixture(scratch.resolve(shape.name()));
                shape.generate(project);
                leads.add(race(shape.name().toLowerCase(Locale.ROOT), project.path("")));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%nGeometric mean of the leads: %.2f%n",
                Math.exp(leads.stream().mapToDouble(Math::log).average().orElseThrow()));
    }

    /** Returns how many times as fast as the best peer Rune is by classes. */
    private static double race(String title, Path project) throws Exception {
        Map<Contender, List<Measurement>> runs = new LinkedHashMap<>();
        List<String> tests = null;
        // Round 0 downloads plugins and gives each contender its history.
        for (int round = 0; round <= ROUNDS; round++) {
            for (Contender contender : CONTENDERS) {
                Measurement run = Measurement.of(contender, project, GOALS, Map.of());
                tests = tests == null ? run.tests() : tests;
                assertThat(run.tests())
                        .as("The tests of %s", contender.name())
                        .isNotEmpty()
                        .isEqualTo(tests);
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
                speed(own, runs.get(CONTENDERS.get(0)))));
        Contender best = CONTENDERS.stream()
                .filter(Contender::isPeer)
                .min(Comparator.comparingDouble(peer -> median(runs.get(peer), Measurement::wallSeconds)))
                .orElseThrow();
        Map<String, Double> leads = new TreeMap<>();
        CONTENDERS.stream()
                .filter(contender -> !contender.isPeer())
                .forEach(rune -> leads.put(rune.name(), speed(runs.get(rune), runs.get(best))));
        leads.forEach((name, lead) -> System.out.printf(
                Locale.ROOT, "%s: %.2f times as fast as the best peer (%s)%n", name, lead, best.name()));
        return leads.get(Contender.RUNE_CLASSES);
    }

    /** Ratios are taken within a round, as the machine's speed drifts. */
    private static double speed(List<Measurement> own, List<Measurement> other) {
        return median(
                IntStream.range(0, own.size()).boxed().toList(),
                round -> other.get(round).wallSeconds() / own.get(round).wallSeconds());
    }

    private static <T> double median(List<T> all, ToDoubleFunction<T> figure) {
        double[] sorted = all.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** The user's own files stay as they are. */
    private Path copyOfProject() throws IOException {
        Path original = Environment.CHECKOUT.resolve(PROJECT).toRealPath();
        assertThat(original.resolve("pom.xml")).as("benchmark.project").isRegularFile();
        Path copy = scratch.resolve("project");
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
}
