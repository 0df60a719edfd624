package dev.rune.it.benchmark;

import dev.rune.it.fixture.Fixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Runs Rune and its peers in turns, and prints their times. The profile {@code benchmark} runs it. */
class PeersBenchmark {
    private static final List<Contender> CONTENDERS = Contender.all().stream()
            .filter(contender -> contender.name().matches(System.getProperty("benchmark.contenders", ".*"))
                    || contender.name().matches(Contender.STOCK + "|" + Contender.RUNE_CLASSES))
            .toList();

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    @Test
    void runeAndItsPeersRunTheSameTests() throws Exception {
        if (!Race.PROJECT.isEmpty()) {
            race(Race.PROJECT, Race.copyOfProject(scratch.resolve("project")));
            return;
        }
        List<Double> leads = new ArrayList<>();
        for (Shape shape : Shape.OF_MODULES) {
            if (shape.isChosen()) {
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
    private double race(String title, Path project) throws Exception {
        List<Contender> contenders = new ArrayList<>(CONTENDERS);
        Race race;
        try (Daemons daemons = new Daemons(scratch)) {
            contenders.addAll(daemons.of(Contender.stock()));
            race = new Race(
                    title,
                    contenders,
                    (contender, round) -> Measurement.of(contender, project, Race.goals("clean verify")));
        }
        Contender best = contenders.stream()
                .filter(Contender::isPeer)
                .min(Comparator.comparingDouble(race::seconds))
                .orElseThrow();
        Map<String, Double> leads = new TreeMap<>();
        CONTENDERS.stream()
                .filter(contender -> !contender.isPeer())
                .forEach(rune -> leads.put(rune.name(), race.speed(rune, best)));
        leads.forEach((name, lead) -> System.out.printf(
                Locale.ROOT, "%s: %.2f times as fast as the best peer (%s)%n", name, lead, best.name()));
        return leads.get(Contender.RUNE_CLASSES);
    }
}
