package dev.rune.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.history.DurationHistory;
import dev.rune.history.HomeFolder;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.Parent;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.junit.jupiter.api.Test;

/** Replays a real project's recorded times on more cores than the machine has. It runs only by name. */
class ScalingBenchmark {
    @Test
    void everyClassRunsOnAnyNumberOfCores() throws Exception {
        HomeFolder home = new HomeFolder(Path.of(System.getProperty("benchmark.home")), System.err::println);
        Map<String, Model> poms = new LinkedHashMap<>();
        read(Path.of(System.getProperty("benchmark.project")), poms);

        for (boolean byClasses : List.of(false, true)) {
            long onOne = replay(poms, home, new ClockedBuild(1, false));
            System.out.printf(
                    Locale.ROOT, "%-16s %.1f s on 1 core", byClasses ? "By classes:" : "By modules:", onOne / 1000.0);
            for (int cores : List.of(2, 16, 64)) {
                double speed = (double) onOne / replay(poms, home, new ClockedBuild(cores, byClasses));
                System.out.printf(Locale.ROOT, ", %.2f on %d", speed, cores);
            }
            System.out.println();
        }
    }

    private static void read(Path folder, Map<String, Model> poms) throws Exception {
        try (InputStream in = Files.newInputStream(folder.resolve("pom.xml"))) {
            Model pom = new MavenXpp3Reader().read(in);
            poms.put(pom.getArtifactId(), pom);
            for (String module : pom.getModules()) {
                read(folder.resolve(module), poms);
            }
        }
    }

    private static long replay(Map<String, Model> poms, HomeFolder home, ClockedBuild build) {
        List<String> added = new ArrayList<>();
        poms.keySet().forEach(module -> add(module, poms, added, home, build));
        long millis = build.run();
        assertThat(build.ranEveryClassOnce()).isTrue();
        return millis;
    }

    /** Adds the module after those that it needs. */
    private static void add(
            String module, Map<String, Model> poms, List<String> added, HomeFolder home, ClockedBuild build) {
        if (added.contains(module)) {
            return;
        }
        Model pom = poms.get(module);
        List<String> needed = Stream.concat(
                        pom.getDependencies().stream().map(Dependency::getArtifactId),
                        Stream.ofNullable(pom.getParent()).map(Parent::getArtifactId))
                .filter(other -> poms.containsKey(other) && !other.equals(module))
                .distinct()
                .toList();
        needed.forEach(other -> add(other, poms, added, home, build));
        String group = pom.getGroupId() == null ? pom.getParent().getGroupId() : pom.getGroupId();
        DurationHistory.Snapshot times = new DurationHistory(home, group + ":" + module).read();
        assertThat(times.buildMillis()).as("The history of %s", module).isNotNegative();
        build.add(
                times.buildMillis(),
                times.executions.values().stream()
                        .flatMap(execution -> execution.byClass.values().stream())
                        .toList(),
                needed.stream().map(added::indexOf).toList());
        added.add(module);
    }
}
