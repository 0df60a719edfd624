package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FailureIT extends FixtureCase {
    /** The upstream test fails only once every other module has been compiled. */
    @BeforeEach
    void upstreamFailsLate() {
        project.module("first");
        project.module("up")
                .jupiter()
                .testThat(
                        "UpTest",
                        "Gate.await(\"../down/target/classes/down/Main.class\"); Gate.await(\"../other/target/classes/other/Main.class\"); assertEquals(1, 2);");
        project.module("down").jupiter().dependsOn("up").testThat("DownTest", "");
        project.module("other").jupiter().testThat("OtherTest", "");
    }

    @Test
    void nothingFromTheFailedModuleOnIsPublished() throws Exception {
        Build build = project.mvn("deploy").failed();

        assertThat(build.summary()).containsExactly("first SUCCESS", "up FAILURE", "down SKIPPED", "other SKIPPED");
        assertThat(project.installed()).containsExactly("first");
        assertThat(project.deployed()).containsExactly("first");
        assertThat(build.archives().keySet()).allMatch(entry -> entry.startsWith("first/"));
        assertThat(build.results()).containsExactly("up.UpTest#works failed");
        assertThat(build.events("run-finished").get(0).get("success").getAsBoolean())
                .isFalse();
        assertThat(build.log())
                .contains("FAILED  up  up.UpTest#works  expected: <1> but was: <2>  (UpTest.java:2)", "-rf :up");
    }

    @Test
    void failAtEndPublishesOnlyWhatDoesNotDependOnTheFailure() throws Exception {
        // This one fails first, but comes later in the reactor.
        project.module("broken").main("Broken", "class Broken {");

        Build build = project.mvn("-fae", "-T2", "deploy").failed();

        assertThat(build.summary())
                .containsExactly("first SUCCESS", "up FAILURE", "down SKIPPED", "other SUCCESS", "broken FAILURE");
        assertThat(project.installed()).containsExactly("first", "other");
        assertThat(project.deployed()).containsExactly("first", "other");
        assertThat(build.log()).contains("-rf :up");
    }

    @Test
    void failNeverRunsEveryTestAndExitsWithZero() throws Exception {
        Build build = project.mvn("-fn", "package").succeeded();

        assertThat(build.summary()).containsExactly("first SUCCESS", "up FAILURE", "down SUCCESS", "other SUCCESS");
        assertThat(build.results()).hasSize(3);
    }
}
