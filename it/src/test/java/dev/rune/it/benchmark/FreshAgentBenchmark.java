package dev.rune.it.benchmark;

import dev.rune.it.fixture.Fixture;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Times Rune's default options with an empty home, as on a new CI agent. The profile {@code benchmark} runs it by name. */
class FreshAgentBenchmark {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    @Test
    void runeHasNoHistory() throws Exception {
        if (!Race.PROJECT.isEmpty()) {
            race(Race.PROJECT, Race.copyOfProject(scratch.resolve("project")));
            return;
        }
        Map<String, Double> speeds = new LinkedHashMap<>();
        for (Shape shape : Shape.values()) {
            if (shape.isChosen()) {
                Fixture project = new Fixture(scratch.resolve(shape.name()));
                shape.generate(project);
                String name = shape.name().toLowerCase(Locale.ROOT);
                speeds.put(name, race(name, project.path("")));
            }
        }
        Map.Entry<String, Double> worst = Collections.min(speeds.entrySet(), Map.Entry.comparingByValue());
        System.out.printf(
                Locale.ROOT,
                "%nGeometric mean: %.2f. Worst: %.2f (%s)%n",
                Math.exp(speeds.values().stream()
                        .mapToDouble(Math::log)
                        .average()
                        .orElseThrow()),
                worst.getValue(),
                worst.getKey());
    }

    private static double race(String title, Path project) throws Exception {
        Race race = new Race(
                title,
                List.of(Contender.stock(), Contender.rune()),
                (contender, round) -> Measurement.of(
                        contender.with("", "-Drune.home=" + project.resolveSibling("empty home " + round)),
                        project,
                        Race.goals("clean verify")));
        return race.speed(Contender.rune(), Contender.stock());
    }
}
