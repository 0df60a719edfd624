package dev.rune.it.benchmark;

import dev.rune.it.fixture.Fixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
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
        Map<String, Race> races = new LinkedHashMap<>();
        for (Shape shape : Shape.values()) {
            if (shape.isChosen()) {
                Fixture project = new Fixture(scratch.resolve(shape.name()));
                shape.generate(project);
                String name = shape.name().toLowerCase(Locale.ROOT);
                races.put(name, race(name, project.path("")));
            }
        }
        summarise(races, Contender.stock());
        summarise(races, Contender.tunedStock());
    }

    private static void summarise(Map<String, Race> races, Contender peer) {
        ToDoubleFunction<String> speed = name -> races.get(name).speed(Contender.rune(), peer);
        String worst = Collections.min(races.keySet(), Comparator.comparingDouble(speed));
        double mean = Math.exp(races.keySet().stream()
                .mapToDouble(speed)
                .map(Math::log)
                .average()
                .orElseThrow());
        System.out.printf(
                Locale.ROOT,
                "Against %s: %.2f on geometric mean. Worst: %.2f (%s)%n",
                peer.name(),
                mean,
                speed.applyAsDouble(worst),
                worst);
    }

    private Race race(String title, Path project) throws Exception {
        try (Daemons daemons = new Daemons(scratch)) {
            List<Contender> contenders =
                    new ArrayList<>(List.of(Contender.stock(), Contender.tunedStock(), Contender.rune()));
            contenders.addAll(daemons.of(Contender.stock()));
            return new Race(title, contenders, (contender, round) -> {
                // A new agent has no daemon either.
                daemons.stop();
                return Measurement.of(
                        contender.with("", "-Drune.home=" + project.resolveSibling("empty home " + round)),
                        project,
                        Race.goals("clean verify"));
            });
        }
    }
}
