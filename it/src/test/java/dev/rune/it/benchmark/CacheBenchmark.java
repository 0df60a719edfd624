package dev.rune.it.benchmark;

import dev.rune.it.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Times a build in which nothing has changed. The profile {@code benchmark} runs it by name. */
class CacheBenchmark {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    @Test
    void theCachesRestoreTheSameTests() throws Exception {
        Contender skipping = Contender.stock().with(" -DskipTests", "-DskipTests");
        Contender surefire = Contender.withExtension(
                        "surefire-cached", "com.github.seregamorph:surefire-cached-extension:0.28")
                .with("", "-DcacheStorageUrl=" + scratch.resolve("surefire-cache"));
        Contender apache = Contender.withExtension(
                        "Apache build cache", "org.apache.maven.extensions:maven-build-cache-extension:1.3.0")
                .with(", package", "-Dmaven.build.cache.location=" + scratch.resolve("apache-cache"));
        Contender rune = Contender.rune().with(", cache", "-Drune.cache");
        Contender startUp = Contender.stock().with(", start-up alone", "-DskipTests");
        List<Contender> contenders = List.of(Contender.stock(), skipping, surefire, apache, rune, startUp);
        // Each has a checkout of its own, so that none disturbs what another has built.
        Map<Contender, Path> projects = new HashMap<>();
        for (Contender contender : contenders) {
            projects.put(contender, project("checkout" + projects.size()));
        }
        List<String> goals = Race.goals("test");
        // Apache's cache stores nothing before its phase.
        Map<Contender, String> inPlaceOfTest = Map.of(apache, "package", rune, "rune:test", startUp, "pre-clean");

        Race race = new Race(
                "nothing changed",
                contenders,
                (contender, round) -> Measurement.of(
                        contender,
                        projects.get(contender),
                        goals.stream()
                                .map(goal -> goal.equals("test") ? inPlaceOfTest.getOrDefault(contender, goal) : goal)
                                .toList()));

        for (Contender other : List.of(skipping, surefire, apache, startUp)) {
            System.out.printf(Locale.ROOT, "Rune: %.2f times as fast as %s%n", race.speed(rune, other), other.name());
        }
    }

    private Path project(String name) throws IOException {
        if (!Race.PROJECT.isEmpty()) {
            return Race.copyOfProject(scratch.resolve(name).resolve("project"));
        }
        Fixture generated = new Fixture(scratch.resolve(name));
        Shape.WIDE_FAN.generate(generated);
        return generated.path("");
    }
}
