package dev.rune.it.benchmark;

import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.FixtureModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Times what selection adds to a build of 300 modules. The profile {@code benchmark} runs it by name. */
class SelectionBenchmark {
    private static final int MODULES = 300;
    private static final int CLASSES_PER_MODULE = 20;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    /** Each contender builds the same modules and runs the same test, so that only the choosing differs. */
    @Test
    void selectionFindsTheChangedModule() throws Exception {
        Fixture project = new Fixture(scratch);
        StringBuilder timings = new StringBuilder("{'type':'run-started','format':1}\n");
        for (int i = 0; i < MODULES; i++) {
            FixtureModule module = project.module("m" + i).jupiter();
            if (i > 0) {
                module.dependsOn("m" + (i - 1) / 2);
            }
            for (int test = 0; test < CLASSES_PER_MODULE; test++) {
                timings.append(
                        "{'type':'test-finished','group':'%s','module':'m%d','execution':'default-test','class':'C%d','millis':%d}\n"
                                .formatted(project.coordinates("").split(":")[0], i, test, 1 + i * test % 997));
            }
        }
        Files.writeString(scratch.resolve("timings.json"), timings.toString().replace('\'', '"'));
        project.write(".gitignore", "target\n.mvn\n");
        project.commit();
        String leaf = "m" + (MODULES - 1);
        project.module(leaf).testThat("ATest", "");

        Contender byHand = Contender.rune().with(", -pl -am", "-pl", leaf, "-am");
        Contender affected = Contender.rune().with(", affected", "-Drune.affected=HEAD");
        Contender all = Contender.rune().with(", all");
        Contender shard = all.with(
                " in a shard",
                "-Drune.shard=1/1",
                "-Drune.timings=" + scratch.resolve("timings.json"),
                "-Drune.filter=" + leaf + ".ATest");
        for (List<Contender> pair : List.of(List.of(byHand, affected), List.of(all, shard))) {
            Race race = new Race(
                    "300 modules",
                    pair,
                    (contender, round) -> Measurement.of(contender, project.path(""), List.of("test")));
            System.out.printf(
                    Locale.ROOT,
                    "%s adds %.2f s%n",
                    pair.get(1).name(),
                    race.seconds(pair.get(1)) - race.seconds(pair.get(0)));
        }
    }
}
