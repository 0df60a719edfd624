package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Xml;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BudgetIT extends FixtureCase {
    /** Fails if another test holds the lock, and holds it until the last module has been packaged. */
    private static final String EXCLUSIVE =
            "Path lock = Files.createFile(Paths.get(\"../lock\")); Gate.await(\"%s\"); Files.delete(lock);";

    @Test
    @Tag("matrix")
    void aTestThatWaitsOnALaterStepEndsEvenWithOneJob() throws Exception {
        String test = EXCLUSIVE.formatted("../c/target/classes");
        project.module("a")
                .jupiter()
                .surefire("<forkCount>3</forkCount>")
                .testThat("ATest", test)
                .testThat("OtherTest", test);
        project.module("b").jupiter().dependsOn("a").testThat("BTest", test);
        project.module("c").dependsOn("b");

        assertThat(project.mvn("package", "-Drune.jobs=1").succeeded().results())
                .hasSize(3);
        assertThat(project.mvn("clean", "package", "-Drune.jobs=2", "-Drune.testJobs=1", "-Drune.schedule=classes")
                        .succeeded()
                        .results())
                .hasSize(3);
    }

    @Test
    void testJobsRunsModulesSideBySideWithForkNumbersOfTheirOwnAndKeepsAGroupApart() throws Exception {
        String note = "Probe.note(\"fork\", System.getProperty(\"fork\"));";
        String fork = "<systemPropertyVariables><fork>n${surefire.forkNumber}</fork></systemPropertyVariables>";
        project.module("a").jupiter().surefire(fork).testThat("ATest", note + "Gate.await(\"../b/target/fork\");");
        project.module("b")
                .jupiter()
                .dependsOn("a")
                .property("surefire.version", "3.2.5")
                .surefire(fork)
                .testThat("BTest", note + "Gate.await(\"../a/target/fork\");");
        // The port is taken from pre- to post-integration-test, during which a unit test of the group must not run.
        project.module("server")
                .jupiter()
                .property("rune.group", "port")
                .failsafe()
                .testThat("ServerIT", "")
                .plugin(Xml.antPlugin(
                        Xml.ant(
                                "pre-integration-test",
                                "<fail><condition><available file='../lock'/></condition></fail><touch file='../lock'/>"),
                        Xml.ant("post-integration-test", "<delete file='../lock'/>")));
        for (String name : List.of("c", "d")) {
            project.module(name)
                    .jupiter()
                    .property("rune.group", " Port ")
                    .testThat("PortTest", EXCLUSIVE.formatted("../d/target/d.jar"));
        }

        Build build = project.mvn("verify", "-Drune.testJobs=4").succeeded();

        assertThat(build.results()).hasSize(5);
        assertThat(List.of(project.read("a/target/fork"), project.read("b/target/fork")))
                .containsExactlyInAnyOrder("n1", "n2");
        assertThat(project.read("target/rune/report.html"))
                .contains("Goals that held back overlap", "antrun:run", "jvm critical");
    }

    @Test
    void testsThatRanAheadOfAnUpstreamFailureAreStoppedAndNothingIsInstalled() throws Exception {
        project.module("a")
                .jupiter()
                .testThat(
                        "ATest",
                        "Gate.await(\"../b/target/pid\"); Gate.await(\"../c/target/surefire-reports/TEST-c.CTest.xml\"); fail();");
        project.module("b").jupiter().dependsOn("a").testThat("BTest", "Probe.notePid(\"pid\"); Probe.hang();");
        project.module("c").jupiter().dependsOn("a").testThat("CTest", "");

        Build build = project.mvn("install", "-Drune.testJobs=3").failed();

        assertThat(build.summary()).containsExactly("a FAILURE", "b SKIPPED", "c SKIPPED");
        assertThat(build.log()).contains("-rf :a");
        assertThat(project.installed()).isEmpty();
        assertThat(project.process("b/target/pid")).isEmpty();
    }

    @Test
    void noMoreJvmsStartThanMemoryHolds() throws Exception {
        for (String name : List.of("a", "b")) {
            project.module(name)
                    .jupiter()
                    .property("argLine", "-XX:MaxRAMPercentage=60")
                    .testThat("HeavyTest", EXCLUSIVE.formatted("../b/target/b.jar"));
        }

        assertThat(project.mvn("package", "-Drune.testJobs=4").succeeded().log())
                .contains("memory would not hold more");
    }
}
