package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.Xml;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ProviderIT extends FixtureCase {
    private static final String ROWS = """
            class RowsTest {
              @ParameterizedTest @ValueSource(ints = {1, 2}) void row(int n) { System.out.print("ran" + n); Probe.failFirst("row" + n, n - 1); }
            }""";

    @Test
    void theProviderRunsAloneAndSaysWhatItLacks() throws Exception {
        alone("a", "").test("RowsTest", ROWS);
        alone("old", "").property("surefire.version", "2.22.2").testThat("OldTest", "");
        project.module("bare").jupiter().plugin(surefireWithProvider("")).testThat("BareTest", "");

        Build build = project.mvn("-fae", "test").failed();

        assertThat(build.summary()).containsExactly("a FAILURE", "old SUCCESS", "bare FAILURE");
        assertThat(build.reports().cases())
                .containsExactlyInAnyOrder(
                        "a.RowsTest#row(int)[1] passed", "a.RowsTest#row(int)[2] failure", "old.OldTest#works passed");
        assertThat(build.log())
                .contains("dev.rune.provider.RuneProvider", "<artifactId>junit-platform-launcher</artifactId>");
    }

    @Test
    @Tag("matrix")
    void aloneItStillRetriesAndNamesStragglers() throws Exception {
        String rerun = "<rerunFailingTestsCount>1</rerunFailingTestsCount>";
        alone("flaky", rerun).test("RowsTest", ROWS);
        alone("option", "<properties><rune.retries>1</rune.retries></properties>")
                .test("RowsTest", ROWS);
        alone("down", rerun)
                .test(
                        "DownTest",
                        "class DownTest { @AfterAll static void down() { throw new Error(); } @Test void a() {} }");
        alone("hung", "<systemPropertyVariables><rune.timeout>6s</rune.timeout></systemPropertyVariables>")
                .inOrder()
                .testThat("ATest", "")
                .testThat("BTest", "Probe.hang();")
                .testThat("CTest", "");

        Build build = project.mvn("-fae", "test").failed();

        assertThat(build.summary()).containsExactly("flaky SUCCESS", "option SUCCESS", "down FAILURE", "hung FAILURE");
        assertThat(build.reports().cases())
                .contains(
                        "flaky.RowsTest#row(int)[2] flakyFailure", "hung.ATest#works passed", "hung.BTest#works error");
        assertThat(build.reports().outputOf("option.RowsTest", "row(int)[1]")).isEqualTo("ran1");
        assertThat(project.count("flaky", "row1")).isOne();
        assertThat(build.log())
                .contains(
                        "flaky   option.RowsTest#row[2]",
                        "running      hung.BTest#works",
                        "not started  hung.CTest#works",
                        "hung.Probe.hang(");
    }

    @Test
    @Tag("matrix")
    void aloneItBatchesClassesAcrossSurefiresForks() throws Exception {
        for (String version : List.of("2.22.2", "3.5.6")) {
            FixtureModule module =
                    alone("v" + version.charAt(0), "<forkCount>2</forkCount>").property("surefire.version", version);
            for (int i = 0; i < 40; i++) {
                module.testThat("Tiny" + i + "Test", "Probe.count(\"tiny\");");
            }
            for (String name : List.of("One", "Two")) {
                module.test(
                        name + "Test",
                        "@org.junit.jupiter.api.parallel.ResourceLock(\"db\") class %sTest { @Test void works() { Probe.notePid(\"%1$s\"); } }"
                                .formatted(name));
            }
        }
        // Surefire 2.22 lacks this for any provider but its own, once it has several forks.
        project.module("v2").uses("org.apache.maven.surefire:surefire-logger-api:2.22.2");
        String fresh = "assertNull(System.setProperty(\"used\", \"yes\"));";
        alone("fresh", "<reuseForks>false</reuseForks>")
                .testThat("ATest", fresh)
                .testThat("BTest", fresh);

        Build build = project.mvn("test", "-Drune.schedule=classes").succeeded();

        assertThat(build.reports().cases()).hasSize(86).doesNotHaveDuplicates();
        for (String module : List.of("v2", "v3")) {
            assertThat(project.count(module, "tiny")).isEqualTo(40);
            assertThat(project.read(module + "/target/One")).isEqualTo(project.read(module + "/target/Two"));
        }
    }

    @Test
    @Tag("matrix")
    void aloneItCachesOnceItsAgentIsInArgLine() throws Exception {
        String agent =
                "<argLine>\"-javaagent:" + Environment.installed("rune-surefire-provider", ".jar") + "\"</argLine>";
        String reads = "assertEquals(\"one\", Files.readString(Path.of(\"../data.txt\"))); System.out.print(\"read\");";
        alone("a", agent).testThat("ATest", reads).testThat("BTest", "");
        alone("each", agent + "<reuseForks>false</reuseForks>")
                .testThat("ATest", reads)
                .testThat("BTest", "");
        alone("bare", "").testThat("ATest", "");
        project.write("data.txt", "one");
        project.environment("RUNE_CACHE", "true").environment("RUNE_EXPLAIN", "true");
        Build cold = project.mvn("test").succeeded();
        assertThat(cold.log()).contains("<argLine>\"-javaagent:${settings.localRepository}/dev/rune/");

        project.moveTo("elsewhere");
        Build warm = project.mvn("clean", "test").succeeded();
        assertThat(warm.log()).contains("cached  a.ATest", "cached  a.BTest", "cached  each.ATest");
        assertThat(warm.reports().cases()).isEqualTo(cold.reports().cases());
        assertThat(warm.reports().outputOf("a.ATest", "works")).isEqualTo("read");

        project.write("data.txt", "two");
        Build broken = project.mvn("-fae", "test").failed();
        assertThat(broken.summary()).containsExactly("a FAILURE", "each FAILURE", "bare SUCCESS");
        assertThat(broken.log()).contains("data.txt has changed", "cached  each.BTest");
    }

    private FixtureModule alone(String name, String configuration) {
        return project.withoutExtension()
                .module(name)
                .jupiter()
                .uses("org.junit.platform:junit-platform-launcher:1.14.4")
                .plugin(surefireWithProvider(configuration));
    }

    private static String surefireWithProvider(String configuration) {
        return Xml.plugin(
                "maven-surefire-plugin:${surefire.version}",
                Xml.configuration(configuration),
                "<dependencies>" + Xml.dependency("dev.rune:rune-surefire-provider:" + Environment.VERSION, "")
                        + "</dependencies>");
    }
}
