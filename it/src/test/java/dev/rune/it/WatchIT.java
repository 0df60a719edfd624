package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.RunningWatch;
import dev.rune.it.fixture.WatchRound;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WatchIT extends FixtureCase {
    private static final String PRICE = "public class Price { public static int of() { return %s; } }";
    private static final String READ = "java.nio.file.Files.readString(java.nio.file.Path.of(\"%s\"))";

    @Test
    void eachSaveGetsAQuickVerdictAndThenAFreshBuilds() throws Exception {
        FixtureModule core = project.module("core").jupiter().inOrder().main("Price", PRICE.formatted(1));
        core.testThat("PriceTest", "assertEquals(1, Price.of());")
                .testThat("QuietTest", "assertNull(System.getProperty(\"polluted\"));")
                .testThat(
                        "WritingTest",
                        "java.nio.file.Files.writeString(java.nio.file.Path.of(\"src/test/out.txt\"), \"\" + System.nanoTime());");
        FixtureModule shop = project.module("shop").jupiter().dependsOn("core");
        shop.testThat("CartTest", "assertTrue(core.Price.of() > 0);")
                .testThat("DataTest", "assertEquals(\"good\", " + READ.formatted("../data/answer") + ");");
        project.write("data/answer", "good");

        try (RunningWatch watch = new RunningWatch(project.start("rune:watch", "-Drune.explain"))) {
            assertThat(watch.finishedRound().results()).hasSize(5).allMatch(result -> result.endsWith("passed"));

            project.write("core/src/main/java/core/.Price.java.swp", "an editor's");
            core.main("Price", PRICE.formatted("Math.abs(1)"));
            WatchRound round = watch.finishedRound();
            assertThat(round.number()).isEqualTo(2);
            assertThat(round.impacted()).containsExactly("CartTest passed", "PriceTest passed");
            assertThat(round.events("test-finished")).hasSize(5);
            assertThat(round.only("run-finished").get("passed").getAsInt()).isEqualTo(5);
            watch.build.awaitLog("All tests pass");
            watch.build.awaitLog("Impacted tests pass: 2 passed");
            watch.build.awaitLog("core  has a JVM that was started ahead");

            core.testThat("PriceTest", "System.setProperty(\"polluted\", \"yes\");");
            round = watch.finishedRound();
            assertThat(round.only("impacted-finished").get("success").getAsBoolean())
                    .isTrue();
            assertThat(round.results())
                    .as("an order that only the whole run has")
                    .contains("QuietTest failed");
            assertThat(round.isGreen()).isFalse();

            core.testThat(
                    "PriceTest",
                    "java.nio.file.Files.writeString(java.nio.file.Path.of(\"target/hung\"), \"yes\"); Gate.await(\"never\");");
            watch.build.awaitFile("core/target/hung");
            core.main("Price", PRICE.formatted("missing"));
            assertThat(watch.await("run-finished").get("aborted").getAsBoolean())
                    .isTrue();
            round = watch.finishedRound();
            assertThat(round.only("problem").get("file").getAsString()).isEqualTo("core/src/main/java/core/Price.java");
            assertThat(round.isGreen()).isFalse();

            String pom = project.read("shop/pom.xml");
            project.write("shop/pom.xml", pom.replace("</project>", "<broken>"));
            assertThat(watch.finishedRound().only("problem").get("file").getAsString())
                    .isEqualTo("shop/pom.xml");

            core.main("Price", PRICE.formatted(3)).testThat("PriceTest", "assertEquals(3, Price.of());");
            project.write("data/answer", "bad");
            project.module("late").jupiter().testThat("LateTest", "");
            project.writePoms();
            assertThat(watch.finishedRound().results()).contains("DataTest failed", "PriceTest passed");

            project.write("data/answer", "good");
            assertThat(watch.finishedRound().results()).hasSize(6).allMatch(result -> result.endsWith("passed"));

            Files.move(project.path("core/target"), project.path("core/node_modules"));
            assertThat(watch.finishedRound().results()).as("after a clean").hasSize(6);

            List<ProcessHandle> started = watch.build.maven().descendants().toList();
            assertThat(started)
                    .anyMatch(process -> process.info().command().orElse("").endsWith("java"));
            watch.build.maven().destroyForcibly();
            watch.build.await(() -> started.stream()
                    .allMatch(process -> process.info().command().isEmpty()));
        }
    }

    @Test
    @Tag("matrix")
    void whatGoalsWriteStartsNoRoundAndNothingIsInstalled() throws Exception {
        project.module("a")
                .jupiter()
                .surefire("<forkCount>0</forkCount>")
                .property("rune.harness", "a.Check")
                .file("templates/Made.java", "package a; class Made { static int N = 1; /* ${stamp} */ }")
                .property("stamp", "${maven.build.timestamp}")
                .property("maven.build.timestamp.format", "HH:mm:ss.SSS")
                .plugin("""
                        <plugin><artifactId>maven-resources-plugin</artifactId><executions><execution>
                          <phase>generate-sources</phase><goals><goal>copy-resources</goal></goals><configuration>
                            <outputDirectory>src/main/java/a</outputDirectory><overwrite>true</overwrite>
                            <resources><resource><directory>templates</directory><filtering>true</filtering></resource></resources>
                        </configuration></execution></executions></plugin>""")
                .plugin("""
                        <plugin><artifactId>maven-install-plugin</artifactId><executions><execution>
                          <phase>compile</phase><goals><goal>install</goal></goals></execution></executions></plugin>""")
                .test("Check", "public class Check { public static void main(String[] arguments) {} }")
                .testThat("MadeTest", "assertEquals(Integer.getInteger(\"n\", 1), Made.N);");
        assertThat(project.mvn("rune:watch", "install").failed().log()).contains("never installs or deploys");

        try (RunningWatch watch = new RunningWatch(project.start("rune:watch"))) {
            WatchRound round = watch.finishedRound();
            assertThat(round.number()).isEqualTo(1);
            assertThat(round.results()).containsExactly("Check passed", "MadeTest passed");

            project.write("a/templates/Made.java", "package a; class Made { static int N = 2; /* ${stamp} */ }");
            round = watch.finishedRound();
            assertThat(round.number()).isEqualTo(2);
            assertThat(round.results()).contains("MadeTest failed");

            project.write(".mvn/maven.config", "-Dn=2");
            round = watch.finishedRound();
            assertThat(round.number()).isEqualTo(3);
            assertThat(round.isGreen()).as("with Maven's new arguments").isTrue();
            watch.build.maven().destroy();
            assertThat(watch.build.finish().exitStatus()).isEqualTo(143);
        }
        assertThat(project.installed()).isEmpty();
    }

    @Test
    @Tag("matrix")
    void keysChooseTestsAndTheTerminalIsLeftAsItWas() throws Exception {
        project.module("a")
                .jupiter()
                .testThat("GoodTest", "System.out.println(\"said in passing\");")
                .testThat("BadTest", "assertEquals(1, 2);");
        project.environment("MAVEN", Environment.MAVEN.resolve("bin/mvn").toString())
                .environment("REPOSITORY", Environment.REPOSITORY.toString())
                .environment("TERM", "xterm")
                .environment("CI", null)
                .environment("JENKINS_URL", null);
        String command =
                "stty rows 30 cols 100; stty -g > modes.log; \"$MAVEN\" -ntp \"-Dmaven.repo.local=$REPOSITORY\""
                        + " rune:watch && stty -g | cmp - modes.log";

        try (RunningWatch watch = new RunningWatch(project.startInTerminal(command))) {
            assertThat(watch.finishedRound().isGreen()).isFalse();
            watch.build.awaitLog("expected: <1> but was: <2>");
            watch.build.type("o");
            watch.build.awaitLog("said in passing");
            watch.build.type("f");
            assertThat(watch.finishedRound().results()).containsExactly("BadTest failed");
            watch.build.type("tGoox\177d\n");
            assertThat(watch.finishedRound().results()).containsExactly("GoodTest passed");
            watch.build.awaitLog("The chosen tests pass");
            watch.build.type("q");
            assertThat(watch.build.finish().succeeded().out()).doesNotContain("All tests pass");
        }
    }
}
