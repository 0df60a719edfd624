package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.RunningBuild;
import dev.rune.it.fixture.Xml;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class StopIT extends FixtureCase {
    private static final String HANGS =
            "Probe.onExit(() -> Probe.note(\"hook\", 1)); Probe.sh(\"sleep 600 & echo $! >target/child\"); Probe.notePid(\"jvm\"); Probe.hang();";

    @Test
    void aSignalRunsHooksAndPostIntegrationTestAndLeavesReportsAndNoProcess() throws Exception {
        hangingIntegrationTest();
        project.module("later").jupiter().testThat("ATest", "");

        try (RunningBuild running = project.start("install")) {
            running.awaitFile("a/target/jvm");
            // SIGINT takes the same path, but a JVM that was started in the background ignores it.
            running.maven().destroy();
            Build build = running.finish();

            assertThat(build.exitStatus()).isEqualTo(143);
            assertStoppedInOrder(build);
            assertThat(build.results())
                    .containsExactly("a.AIT#works passed", "a.BIT#works crashed", "a.CIT#works not-run");
            assertThat(build.events("run-finished"))
                    .singleElement()
                    .asString()
                    .contains("\"success\":false,\"aborted\":true");
            assertThat(build.log()).contains("running      a.BIT#works").doesNotContain("BUILD SUCCESS");
        }
    }

    @Test
    void anAbortThatReachesTheTestJvmFirstStartsNoOther() throws Exception {
        project.module("a")
                .jupiter()
                .inOrder()
                .surefire("<reuseForks>false</reuseForks>")
                .testThat("ATest", "")
                .testThat("BTest", HANGS)
                .testThat("CTest", "Probe.count(\"later\");");

        try (RunningBuild running = project.start("test", "-Drune.retries=1")) {
            running.awaitFile("a/target/jvm");
            project.process("a/target/jvm").orElseThrow().destroy();
            running.awaitLog("CRASHED a  a.BTest#works  The JVM got SIGTERM");
            running.maven().destroy();
            Build build = running.finish();

            assertThat(build.exitStatus()).isNotZero();
            assertThat(build.reports().cases()).containsExactly("a.ATest#works passed", "a.BTest#works error");
            assertThat(project.count("a", "later")).isZero();
            assertThat(project.process("a/target/child")).isEmpty();
        }
    }

    @Test
    void failFastStopsAtTheFirstFailureAndAnotherModuleCleansUp() throws Exception {
        hangingIntegrationTest();
        project.module("b").jupiter().inOrder().test("ATest", """
                class ATest { @Test void a() throws Exception { Gate.await("../a/target/jvm"); fail(); } @Test void b() { Probe.count("b"); } }""");

        Build build = project.mvn("-T2", "-fae", "install", "-Drune.failFast").failed();

        assertThat(build.summary()).containsExactly("a SKIPPED", "b FAILURE");
        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "a.AIT#works passed",
                        "a.BIT#works not-run",
                        "a.CIT#works not-run",
                        "b.ATest#a failed",
                        "b.ATest#b not-run");
        assertThat(project.count("b", "b")).isZero();
        assertStoppedInOrder(build);
    }

    @Test
    @Tag("matrix")
    void withoutFailFastEveryTestRunsAndThenOnlyWhatFailed() throws Exception {
        String fixable = "assertTrue(Files.exists(Paths.get(\"../fixed\")));";
        project.module("base").jupiter().testThat("ATest", "");
        project.module("a")
                .jupiter()
                .dependsOn("base")
                .failsafe()
                .testThat("GoodTest", "")
                .testThat("LateIT", fixable)
                .test(
                        "RowsTest",
                        "class RowsTest { @Nested class In { @Test void other() {} @ParameterizedTest @ValueSource(ints = {1, 2}) void row(int n) { if (n == 2) "
                                + fixable + " } } }");
        project.module("b")
                .junit4()
                .dependsOn("a")
                .test(
                        "ATest",
                        "public class ATest { @Test public void good() {} @Test public void bad() { " + fixable
                                + " } }");
        project.module("c").jupiter().dependsOn("a").testThat("ATest", "");
        project.module("broken").jupiter().testThat("ATest", "syntax error here");
        project.module("apart").jupiter().testThat("ATest", "");

        Build all = project.mvn("install", "-Drune.failFast=false").failed();

        assertThat(all.summary())
                .containsExactly(
                        "base SUCCESS", "a FAILURE", "b FAILURE", "c SKIPPED", "broken FAILURE", "apart SUCCESS");
        assertThat(all.results())
                .hasSize(10)
                .contains("a.LateIT#works failed", "b.ATest#bad failed", "c.ATest#works passed");
        assertThat(project.installed()).containsExactly("base", "apart");
        assertThat(project.paste(all.commandWith("RowsTest")).failed().results())
                .containsExactly("a.RowsTest$In#row[2] failed");
        assertThat(project.paste(all.commandWith("LateIT")).failed().results())
                .containsExactly("a.LateIT#works failed");

        project.write("fixed", "");
        project.module("broken").testThat("ATest", "");
        Build again = project.mvn("clean", "verify", "-Drune.failed").succeeded();

        assertThat(again.summary()).containsExactly("base SUCCESS", "a SUCCESS", "b SUCCESS", "broken SUCCESS");
        assertThat(again.results())
                .containsExactly(
                        "a.RowsTest$In#row[2] passed",
                        "a.LateIT#works passed",
                        "b.ATest#bad passed",
                        "broken.ATest#works passed");
        assertThat(project.mvn("test", "-Drune.failed").succeeded().results()).hasSize(10);
    }

    @Test
    @Tag("matrix")
    void failsafeVerifiesNoEarlierBuildWhereItsTestsAreLeftOut() throws Exception {
        project.module("a")
                .jupiter()
                .failsafe()
                .testThat("ATest", "assertTrue(Files.exists(Paths.get(\"../fixed\")));")
                .testThat("LateIT", "");
        project.mvn("test").failed();
        project.write("fixed", "");
        project.write("a/target/failsafe-reports/failsafe-summary.xml", """
                <failsafe-summary result="255" timeout="false">
                  <completed>1</completed><errors>0</errors><failures>1</failures><skipped>0</skipped><failureMessage/>
                </failsafe-summary>""");

        assertThat(project.mvn("verify", "-Drune.failed").succeeded().results())
                .containsExactly("a.ATest#works passed");
    }

    private void hangingIntegrationTest() {
        project.module("a")
                .jupiter()
                .failsafe()
                .property("failsafe.runOrder", "alphabetical")
                .plugin(Xml.antPlugin(Xml.ant("post-integration-test", "<touch file='target/stopped'/>")))
                .testThat("AIT", "")
                .testThat("BIT", HANGS)
                .testThat("CIT", "");
    }

    private void assertStoppedInOrder(Build build) throws Exception {
        assertThat(project.path("a/target/hook")).exists();
        assertThat(project.path("a/target/stopped")).exists();
        assertThat(build.reports().cases()).contains("a.AIT#works passed");
        assertThat(project.process("a/target/jvm")).isEmpty();
        assertThat(project.process("a/target/child")).isEmpty();
        assertThat(project.installed()).isEmpty();
    }
}
