package dev.rune.it;

import static dev.rune.it.fixture.Xml.ant;
import static dev.rune.it.fixture.Xml.antPlugin;
import static dev.rune.it.fixture.Xml.execution;
import static dev.rune.it.fixture.Xml.executions;
import static dev.rune.it.fixture.Xml.plugin;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Xml;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class OverlapIT extends FixtureCase {
    private static final String JACOCO = "org.jacoco:jacoco-maven-plugin:0.8.16";

    @Test
    void laterModulesCompileWhileTestsRunButJarsAndTestsKeepTheirTurn() throws Exception {
        // The lock stands for a port. d relies on b's jar without declaring a dependency.
        String holdLock = "Path lock = Files.createFile(Paths.get(\"../lock\")); %s Files.delete(lock);";
        project.module("a")
                .jupiter()
                .plugin(plugin("maven-jar-plugin:3.4.2", executions(execution("", "test-jar", ""))))
                .test("Helper", "public class Helper {}")
                .testThat("ATest", holdLock.formatted(compiled("c") + """
                        assertFalse(Files.exists(Path.of("target/a.jar")));
                        assertFalse(Files.exists(Path.of("../b/target/b.jar")));"""));
        project.module("b")
                .jupiter()
                .dependsOn("a")
                .dependency(Xml.dependency(project.coordinates("a"), "<type>test-jar</type><scope>test</scope>"))
                .testThat("BTest", holdLock.formatted("""
                        assertTrue(a.Main.class.getResource("Main.class").toString().contains("/a.jar!"));
                        assertTrue(a.Helper.class.getResource("Helper.class").toString().contains("/a-tests.jar!"));"""));
        project.module("c").dependsOn("b");
        project.module("d")
                .jupiter()
                .main("UsesB", "class UsesB { b.Main other; }")
                .dependency(
                        "<dependency><groupId>x</groupId><artifactId>x</artifactId><version>1</version><scope>system</scope>"
                                + "<systemPath>${project.basedir}/../b/target/b.jar</systemPath></dependency>")
                .testThat("DTest", holdLock.formatted(""));

        Build build = project.mvn("verify", "-Dorg.slf4j.simpleLogger.showThreadName=true")
                .succeeded();

        assertThat(build.results())
                .containsExactly("a.ATest#works passed", "b.BTest#works passed", "d.DTest#works passed");
        assertThat(build.summary()).containsExactly("a SUCCESS", "b SUCCESS", "c SUCCESS", "d SUCCESS");
        assertThat(build.log()).containsPattern("ok +b  1 passed  \\d").contains("Tests: 3 passed in 3 modules");
        assertThat(build.log())
                .containsOnlyOnce(":test (default-test) @ b")
                .containsOnlyOnce(":compile (default-compile) @ b")
                .doesNotContain("Tests run: 0", "T E S T S");
        assertThat(threadsOf("a", build)).hasSize(1).doesNotContainAnyElementsOf(threadsOf("b", build));
        assertThat(threadsOf("b", build)).hasSize(1);
    }

    private static String compiled(String module) {
        return "Gate.await(\"../%s/target/classes/%1$s/Main.class\");".formatted(module);
    }

    private static Set<String> threadsOf(String module, Build build) {
        return Pattern.compile("\\[(rune-build-\\d+)].*(Building %s |@ %1$s ---)".formatted(module))
                .matcher(build.log())
                .results()
                .map(line -> line.group(1))
                .collect(toSet());
    }

    @Test
    void independentModulesTestSideBySideUnderT() throws Exception {
        project.module("a")
                .jupiter()
                .testThat("ATest", "Files.createFile(Paths.get(\"../a-runs\")); Gate.await(\"../b-runs\");");
        project.module("b")
                .jupiter()
                .testThat("BTest", "Files.createFile(Paths.get(\"../b-runs\")); Gate.await(\"../a-runs\");");
        project.module("c").jupiter().testThat("CTest", "fail();");
        project.module("d").dependsOn("a").dependsOn("b");

        Build build = project.mvn("-T2", "-pl", "d", "-am", "rune:test").succeeded();

        assertThat(build.results()).containsExactlyInAnyOrder("a.ATest#works passed", "b.BTest#works passed");
        assertThat(build.archives()).isEmpty();
    }

    @Test
    void anUnknownGoalWaitsForTestsUnlessItIsDeclaredSafe() throws Exception {
        project.module("a")
                .jupiter()
                .testThat("ATest", "Files.createFile(Paths.get(\"target/tested\"));")
                .plugin(antPlugin(ant("package", "<copy file='target/tested' tofile='target/seen'/>")));
        project.module("b")
                .jupiter()
                .property("rune.safeGoals", "antrun:run")
                .testThat("BTest", "Gate.await(\"target/touched\");")
                .plugin(antPlugin(ant("prepare-package", "<touch file='target/touched'/>")));

        project.mvn("package").succeeded();

        assertThat(project.path("a/target/seen")).exists();
    }

    @Test
    void coverageAndItsVerdictAreStocks() throws Exception {
        String check = execution(
                "prepare-package",
                "check",
                "<rules><rule><limits><limit><counter>METHOD</counter>"
                        + "<minimum>0.5</minimum></limit></limits></rule></rules>");
        String online =
                plugin(JACOCO, executions(execution("", "prepare-agent", ""), execution("test", "report", ""), check));
        project.module("a").jupiter().plugin(online).testThat("ATest", "Main.main(null);");
        project.module("offline")
                .jupiter()
                .dependency(Xml.dependency(
                        "org.jacoco:org.jacoco.agent:0.8.16", "<classifier>runtime</classifier><scope>test</scope>"))
                .surefire(
                        "<systemPropertyVariables><jacoco-agent.destfile>target/jacoco.exec</jacoco-agent.destfile></systemPropertyVariables>")
                .plugin(plugin(
                        JACOCO,
                        executions(
                                execution("", "instrument", ""),
                                execution("", "restore-instrumented-classes", ""),
                                execution("package", "report", ""))))
                .testThat("OfflineTest", "Main.main(null);");
        project.module("uncovered").jupiter().plugin(online).testThat("LazyTest", "");
        Build stock = project.stock("clean", "package").failed();
        List<String> coverage = coverage();

        Build build = project.mvn("clean", "package").failed();

        assertThat(coverage()).isEqualTo(coverage);
        assertThat(build.summary())
                .isEqualTo(stock.summary())
                .containsExactly("a SUCCESS", "offline SUCCESS", "uncovered FAILURE");
        assertThat(build.log()).contains("Coverage checks have not been met");
        assertThat(build.archives()).containsAllEntriesOf(stock.archives());
    }

    @Test
    void whatTestsWriteReachesTheJarsThatPackageIt() throws Exception {
        String writeSnippet =
                "Files.writeString(Files.createDirectories(Paths.get(\"target/snippets\")).resolve(\"doc.txt\"), \"doc\");";
        String copy =
                "<outputDirectory>target/classes</outputDirectory><resources><resource><directory>%s</directory></resource></resources>";
        project.module("docs")
                .jupiter()
                .testThat("DocsTest", writeSnippet)
                .plugin(plugin(
                        "maven-resources-plugin:3.3.1",
                        executions(execution("prepare-package", "copy-resources", copy.formatted("target/snippets")))));
        project.module("direct")
                .jupiter()
                .testThat("DirectTest", writeSnippet)
                .plugin(plugin(
                        "maven-jar-plugin:3.4.2",
                        Xml.configuration("<classesDirectory>target/snippets</classesDirectory>")));
        project.module("api").jupiter().testThat("ApiTest", writeSnippet);
        project.module("client")
                .dependsOn("api")
                .plugin(plugin(
                        "maven-resources-plugin:3.3.1",
                        executions(execution(
                                "generate-sources", "copy-resources", copy.formatted("../api/target/snippets")))));
        Build stock = project.stock("clean", "package").succeeded();

        Build build = project.mvn("clean", "package").matches(stock);

        assertThat(build.archives())
                .containsKeys(
                        "docs/target/docs.jar!doc.txt",
                        "direct/target/direct.jar!doc.txt",
                        "client/target/client.jar!doc.txt");
    }

    @Test
    void modulesBuiltAheadOfWhatATestWritesAreBuiltAgainAndThenWait() throws Exception {
        project.module("a").jupiter().testThat("ATest", """
                if (Probe.count("run") == 1) { %s }
                Files.writeString(Path.of("target/classes/late.txt"), "late");
                Files.writeString(Path.of("../edited/src/main/resources/api.txt"), "new");
                Files.deleteIfExists(Path.of("../edited/src/main/resources/gone.txt"));
                Files.writeString(Files.createDirectories(Path.of("../filled/target/classes")).resolve("spec.json"), "{}");
                Files.writeString(Path.of("../mended/src/main/java/mended/Broken.java"), "package mended; class Broken {}");
                """.formatted(
                        "Gate.await(\"../mended/target/classes/marker.txt\");"));
        project.module("user").dependsOn("a");
        project.module("untouched");
        project.module("edited").file("src/main/resources/api.txt", "old").file("src/main/resources/gone.txt", "");
        project.module("filled");
        project.module("mended").main("Broken", "class Broken {").file("src/main/resources/marker.txt", "");

        Build first = project.mvn("install").succeeded();

        assertThat(first.archives())
                .containsKeys("a/target/a.jar!late.txt", "filled/target/filled.jar!spec.json")
                .doesNotContainKey("edited/target/edited.jar!gone.txt");
        assertThat(project.read("edited/target/classes/api.txt")).isEqualTo("new");
        assertThat(project.installed()).hasSize(6);
        assertThat(first.log())
                .contains("goals of user again", "goals of edited again", "goals of mended again")
                .containsOnlyOnce(":compile (default-compile) @ untouched");

        Build second = project.mvn("package").succeeded();

        assertThat(second.log()).doesNotContain("goals of user again", "goals of edited again");
        assertThat(second.archives()).isEqualTo(first.archives());
    }

    @Test
    void testsThatRanSideBySideOnAJarThatThenChangedRunAgainAndCountOnce() throws Exception {
        project.module("a").jupiter().testThat("ATest", """
                Gate.await("../b/target/count-run");
                Files.writeString(Path.of("target/classes/late.txt"), "late");""");
        project.module("b").jupiter().dependsOn("a").testThat("BTest", """
                Probe.count("run");
                assertNotNull(a.Main.class.getResource("/late.txt"));""");

        Build build = project.mvn("package", "-Drune.schedule=classes", "-Drune.jobs=3")
                .succeeded();

        assertThat(build.archives()).containsKey("a/target/a.jar!late.txt");
        assertThat(project.count("b", "run")).isEqualTo(2);
        assertThat(build.log()).contains("Tests: 2 passed in 2 modules");
    }

    private List<String> coverage() throws IOException {
        List<String> tables = new ArrayList<>();
        for (String module : List.of("a", "offline", "uncovered")) {
            tables.add(Files.readString(project.path(module + "/target/site/jacoco/jacoco.csv")));
        }
        return tables;
    }

    @Test
    @Tag("matrix")
    void anAssemblyHoldsBackOnlyTheModulesThatDependOnIt() throws Exception {
        String assembly = Xml.plugin(
                "maven-assembly-plugin:3.7.1",
                Xml.executions(Xml.execution(
                        "package", "single", "<descriptorRefs><ref>jar-with-dependencies</ref></descriptorRefs>")));
        project.module("a").jupiter().plugin(assembly).testThat("ATest", compiled("b"));
        project.module("b")
                .jupiter()
                .plugin(assembly)
                .testThat("ATest", "assertFalse(Files.exists(Path.of(\"../c/target/classes\")));");
        project.module("c").dependsOn("b");

        assertThat(project.mvn("package").succeeded().archives())
                .containsKeys(
                        "a/target/a-jar-with-dependencies.jar!a/Main.class",
                        "b/target/b-jar-with-dependencies.jar!b/Main.class");
    }
}
