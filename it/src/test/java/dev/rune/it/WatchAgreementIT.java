package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.RunningWatch;
import dev.rune.it.fixture.WatchRound;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Makes random edits under one watch, and compares its rounds with stock Maven's build of a copy of the files. */
@Tag("matrix")
class WatchAgreementIT extends FixtureCase {
    private static final int EDITS = 100;

    private final Random random = new Random(18);
    private int edits;

    @Test
    void eachFinishedRoundHasTheOutcomesOfAFreshBuild() throws Exception {
        project.module("a").jupiter().inOrder().property("answer", "1");
        project.module("b").jupiter().inOrder().dependsOn("a");
        for (int kind = 0; kind < 8; kind++) {
            edit(kind, 1);
        }
        save("a/src/test/java/a/BodyTest.java", test("a", "BodyTest", "assertEquals(1, Body.of());"));
        save("a/src/test/java/a/ZTest.java", test("a", "ZTest", "assertNull(System.getProperty(\"polluted\"));"));
        save("b/src/test/java/b/LimitTest.java", test("b", "LimitTest", "assertEquals(1, a.Limit.MAX);"));
        save("b/src/test/java/b/ShapeTest.java", test("b", "ShapeTest", "assertEquals(1, a.Shape.of(1));"));
        save(
                "b/src/test/java/b/TextTest.java",
                test("b", "TextTest", "assertEquals('1', getClass().getResourceAsStream(\"/text\").read());"));
        save(
                "b/src/test/java/b/DataTest.java",
                test("b", "DataTest", "assertEquals('1', new java.io.FileInputStream(\"../data\").read());"));
        Set<List<String>> seen = new HashSet<>();

        try (RunningWatch watch = new RunningWatch(project.start("rune:watch", "-Dmaven.test.failure.ignore"))) {
            watch.finishedRound();
            for (edits = 0; edits < EDITS; ) {
                boolean cuts = random.nextBoolean();
                for (int left = 3 + random.nextInt(10); left > 0; left--) {
                    edit(random.nextInt(9), random.nextInt(3));
                }
                if (cuts) {
                    edit(0, random.nextInt(2));
                    watch.await(random.nextBoolean() ? "run-started" : "impacted-finished");
                }
                Instant lastSave = Instant.now().minusMillis(1);
                edit(random.nextInt(2), random.nextInt(2));
                WatchRound round = watch.finishedRound();
                while (round.startedAt().isBefore(lastSave)) {
                    round = watch.finishedRound();
                }

                Build fresh = freshBuild();
                List<String> expected = outcomesOf(fresh);
                assertThat(round.results()).as("after edit %d", edits).containsExactlyElementsOf(expected);
                assertThat(round.events("problem").isEmpty()).isEqualTo(fresh.exitStatus() == 0);
                assertThat(round.isGreen())
                        .isEqualTo(
                                fresh.exitStatus() == 0 && expected.stream().allMatch(each -> each.endsWith("passed")));
                seen.add(expected);
            }
        }
        assertThat(seen).hasSizeGreaterThan(4);
    }

    /** With the value 1, the file lets its test pass. */
    private void edit(int kind, int value) throws IOException {
        String main = "a/src/main/java/a/";
        edits++;
        switch (kind) {
            case 0 -> save(main + "Body.java", "package a; class Body { static int of() { return " + value + "; } }");
            case 1 ->
                save(
                        main + "Limit.java",
                        "package a; public class Limit { public static final int MAX = " + value + "; }");
            case 2 ->
                save(
                        main + "Shape.java",
                        "package a; public class Shape { public static int of("
                                + List.of("String", "int", "long").get(value) + " any) { return " + value + "; } }");
            case 3 -> saveOrDelete("a/src/main/resources/text", value, Integer.toString(value));
            case 4 -> saveOrDelete("data", value, Integer.toString(value));
            case 5 ->
                saveOrDelete(
                        "b/src/test/java/b/more/NewTest.java",
                        value,
                        test("b.more", "NewTest", "assertEquals(1, " + value + ");"));
            case 6 ->
                save(
                        "a/src/test/java/a/PollutingTest.java",
                        test("a", "PollutingTest", value == 0 ? "System.setProperty(\"polluted\", \"yes\");" : ""));
            case 7 ->
                save(
                        "a/src/test/java/a/SettingTest.java",
                        test("a", "SettingTest", "assertEquals(" + (value == 0) + ", Boolean.getBoolean(\"flag\"));"));
            default ->
                project.write(
                        "a/pom.xml",
                        project.read("a/pom.xml")
                                .replaceFirst(
                                        "<answer>\\d</answer>(<argLine>.*</argLine>)?",
                                        "<answer>1</answer><argLine>-Dflag=" + (value == 0) + "</argLine>"));
        }
    }

    private void saveOrDelete(String path, int value, String text) throws IOException {
        if (value == 2) {
            Files.deleteIfExists(project.path(path));
        } else {
            save(path, text);
        }
    }

    /** Saves in place, or by a rename as some editors do. Each save has new content. */
    private void save(String path, String text) throws IOException {
        boolean renames = random.nextBoolean();
        project.write(renames ? path + "~" : path, text + " // " + edits);
        if (renames) {
            Files.move(project.path(path + "~"), project.path(path), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static String test(String packageName, String name, String statements) {
        return "package " + packageName + "; import static org.junit.jupiter.api.Assertions.*; class " + name
                + " { @org.junit.jupiter.api.Test void works() throws Exception { " + statements + " } }";
    }

    private Build freshBuild() throws Exception {
        Path root = project.path("");
        Fixture copy = new Fixture(Files.createDirectories(root.resolveSibling("after edit " + edits)));
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString();
                if (!name.matches("(.*/)?(target|\\.mvn)/.*")) {
                    copy.write(name, Files.readString(file));
                }
            }
        }
        return copy.run(List.of(
                Environment.MAVEN.resolve("bin/mvn").toString(),
                "-B",
                "-Dmaven.repo.local=" + Environment.REPOSITORY,
                "-Dmaven.test.failure.ignore",
                "test"));
    }

    private static List<String> outcomesOf(Build stock) {
        return Pattern.compile("Tests run: 1, Failures: (\\d), Errors: (\\d).* in [\\w.]+\\.(\\w+)")
                .matcher(stock.log())
                .results()
                .map(line -> line.group(3) + (line.group(1).equals(line.group(2)) ? " passed" : " failed"))
                .sorted()
                .toList();
    }
}
