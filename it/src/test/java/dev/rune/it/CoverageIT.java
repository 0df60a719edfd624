package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Reports;
import dev.rune.it.fixture.Xml;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CoverageIT extends FixtureCase {
    private static final String REPORTS = "target/rune/coverage/";

    /** Each method is on a line of its own, from line 2. */
    private static final String LIBRARY = """
            public interface Lib {
                static int own(int n) { return n > 0 ? 1 : 0; }
                static void downstream() {}
                static void child() {}
                static void script() {}
                static void killed() {}
                static void never() {} }""";

    /** Neither test class of the module meets the first limit alone. */
    private static final String RULES = """
            <rules><rule><limits>
                <limit><counter>BRANCH</counter><value>MISSEDCOUNT</value><maximum>0</maximum></limit>
                <limit><counter>METHOD</counter><minimum>${methods}</minimum></limit>
            </limits></rule></rules>""";

    @Test
    void creditComesFromOtherModulesAndFromProgramsThatTestsStart() throws Exception {
        project.module("a")
                .jupiter()
                .main("Lib", LIBRARY)
                .testThat("ATest", "Lib.own(1); assertTrue(Boolean.getBoolean(\"rune.coverage\"));");
        project.module("b")
                .jupiter()
                .dependsOn("a")
                .surefire("<argLine>-Xmx99m</argLine>")
                .test(
                        "Child",
                        "class Child { public static void main(String[] args) throws Exception { a.Lib.class.getMethod(args[0]).invoke(null);"
                                + " if (args[0].equals(\"killed\")) Runtime.getRuntime().halt(0); } }")
                .testThat("BTest", """
                        a.Lib.downstream();
                        String java = System.getProperty("java.home") + "/bin/java", path = "target/test-classes:../a/target/classes";
                        for (String method : List.of("child", "killed")) {
                            Process child = new ProcessBuilder(java, "-cp", path, "b.Child", method).redirectErrorStream(true).start();
                            assertEquals("", new String(child.getInputStream().readAllBytes()));
                        }
                        Probe.sh(java + " -cp " + path + " b.Child script");""");

        // A threshold on the command line asks for coverage by itself.
        Build build = project.mvn(
                        "install",
                        "-Drune.coverage.showMissing",
                        "-Drune.coverage.exclude=Main\\.java",
                        "-Drune.coverage.failUnder=66.7",
                        "-Drune.coverage.json=elsewhere.json")
                .failed();

        assertThat(build.printed())
                .map(line -> line.replaceAll(" +", " "))
                .containsExactly(
                        "File Lines Methods Branches Not run",
                        "Total 4/6 66.6% 4/6 66.6% 1/2 50.0%",
                        "a/src/main/java/a/Lib.java 4/6 66.6% 4/6 66.6% 1/2 50.0% 6-7");
        assertThat(build.log())
                .contains(
                        "Coverage leaves out 1 JVM of b",
                        "Only 66.66% of lines have run (4 of 6), and rune.coverage.failUnder is 66.7.");
        assertThat(project.installed()).isEmpty();
        assertThat(project.read("elsewhere.json"))
                .contains("\"lines\":{\"covered\":4,\"total\":6,\"percent\":66.66}", "\"missing\":[[6,7]]");
        assertThat(Reports.parse(project.read(REPORTS + "cobertura.xml"))
                        .getDocumentElement()
                        .getAttribute("line-rate"))
                .isEqualTo("0.6666");
        assertThat(project.read(REPORTS + "html/a/Lib.java.html")).contains("n &gt; 0");
        assertThat(project.read(REPORTS + "lcov.info")).contains("FNF:6\nFNH:4\n");
        assumeTrue(project.run(List.of("sh", "-c", "command -v genhtml")).exitStatus() == 0, "lcov is not installed");
        assertThat(project.run(List.of("genhtml", "--branch-coverage", "-o", "target/genhtml", REPORTS + "lcov.info"))
                        .succeeded()
                        .log())
                .contains("(4 of 6 lines)", "(1 of 2 branches)");
    }

    @Test
    @Tag("matrix")
    void figuresAreJacocosOwnFromTheCacheAndAcrossShardsToo() throws Exception {
        project.module("a")
                .jupiter()
                .plugin(Xml.plugin(
                        "org.jacoco:jacoco-maven-plugin:0.8.14",
                        Xml.configuration("<excludes><exclude>a/Main*</exclude></excludes>"),
                        Xml.executions(
                                Xml.execution("", "prepare-agent", ""),
                                Xml.execution("test", "report", ""),
                                Xml.execution("test", "check", RULES))))
                .property("methods", "0")
                .main("Lib", LIBRARY)
                .testThat("ATest", "Lib.own(1);")
                .testThat("BTest", "Lib.own(0); Main.main(null);");
        project.module("b")
                .jupiter()
                .main("Lib", LIBRARY)
                .testThat("ATest", "Lib.own(1);")
                .testThat("CTest", "Lib.own(0);");
        project.mvn("test", "-Drune.cache").succeeded();
        String theirs = project.read("a/target/site/jacoco/jacoco.xml")
                .replaceFirst(".*?<package", "")
                .replace("</report>", "");

        assertThat(project.mvn("clean", "rune:coverage", "-Drune.cache")
                        .succeeded()
                        .cached())
                .isEmpty();
        String whole = project.read(REPORTS + "jacoco.xml");
        assertThat(whole).contains(theirs + "</group>", "<counter type=\"BRANCH\" missed=\"0\" covered=\"4\"/>");
        assertThat(project.read("a/target/site/jacoco/jacoco.xml")).contains(theirs);

        assertThat(project.mvn("clean", "install", "rune:coverage", "-Drune.cache", "-Drune.coverage.failUnder=1")
                        .succeeded()
                        .cached())
                .containsExactly("a", "b");
        assertThat(project.installed()).contains("a", "b");
        assertThat(project.read(REPORTS + "jacoco.xml")).isEqualTo(whole);
        assertThat(project.mvn("test", "-Drune.cache").succeeded().cached()).containsExactly("a", "b");

        project.write(
                "timings.json",
                "{\"type\":\"run-started\",\"format\":1}\n" + timing("b", "ATest", 900) + timing("b", "CTest", 900)
                        + timing("a", "ATest", 200) + timing("a", "BTest", 200));
        assertThat(project.mvn("install", "-Drune.shard=1/2").failed().log()).contains("a shard can't install");
        // With no events for a merge, the module that has a rule stays whole.
        project.environment("RUNE_JSON", "");
        assertThat(project.mvn("clean", "test", "-pl", "a", "-Drune.shard=2/2", "-Drune.timings=timings.json")
                        .succeeded()
                        .log())
                .contains("All coverage checks have been met");
        for (int shard = 1; shard <= 2; shard++) {
            assertThat(project.mvn(
                                    "clean",
                                    "rune:coverage",
                                    "-Drune.shard=" + shard + "/2",
                                    "-Drune.timings=timings.json",
                                    "-Drune.json=shards/" + shard + ".json",
                                    "-Dmethods=1",
                                    "-Drune.coverage.failUnder=99")
                            .succeeded()
                            .log())
                    .containsPattern("a/Lib.java .* 1/2 ")
                    .containsPattern("b/Lib.java .* 1/2 ");
        }
        assertThat(project.mvn("clean", "rune:merge", "-Drune.from=shards")
                        .failed()
                        .log())
                .contains("rune.coverage.failUnder is 99", "bundle a: methods covered ratio", "has not passed")
                .doesNotContain("branches missed");
        assertThat(project.read(REPORTS + "jacoco.xml")).isEqualTo(whole);
    }

    @Test
    void aFailingTestEndsTheRunUnlessItIsToGoOn() throws Exception {
        project.module("a")
                .jupiter()
                .property("rune.coverage.failUnder", "50")
                .main("Lib", LIBRARY)
                .testThat("ATest", "Lib.own(1); fail();");
        project.module("stock")
                .jupiter()
                .dependsOn("a")
                .property("rune.skip", "true")
                .testThat("ATest", "a.Lib.downstream();");

        assertThat(project.mvn("rune:coverage", "-Drune.failFast=false")
                        .failed()
                        .log())
                .containsPattern("Lib.java +2/6 ")
                .contains("a: Only ");
        assertThat(project.mvn("rune:coverage").failed().log()).contains("There is no coverage report");
        assertThat(project.path(REPORTS)).doesNotExist();
    }

    private String timing(String module, String test, int millis) {
        return "{\"type\":\"test-finished\",\"group\":\"%s\",\"module\":\"%s\",\"execution\":\"default-test\",\"class\":\"%2$s.%s\",\"millis\":%d}\n"
                .formatted(project.coordinates(module).split(":")[0], module, test, millis);
    }
}
