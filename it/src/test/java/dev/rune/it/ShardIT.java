package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.Reports;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ShardIT extends FixtureCase {
    private static final int SHARDS = 3;

    @Test
    @Tag("matrix")
    void theShardsOfAgentsWithDifferentPastsMergeIntoTheWholeRun() throws Exception {
        FixtureModule five = project.module("five")
                .jupiter()
                .surefire("<forkCount>2</forkCount><failIfNoTests>true</failIfNoTests>");
        Suites.jupiter(five);
        five.testThat("BadTest", "System.out.println(\"<said>\"); fail(\"wrong\");");
        Suites.junit4(project.module("four").junit4());
        project.module("four")
                .test(
                        "AllTest",
                        "@org.junit.runner.RunWith(org.junit.runners.Suite.class) @org.junit.runners.Suite.SuiteClasses(OldTest.class) public class AllTest {}");
        Suites.testngAcrossClasses(project.module("ng").testng());
        project.module("stock")
                .jupiter()
                .property("forkCount", "0")
                .testThat("ATest", "")
                .testThat("BTest", "");
        project.module("steps")
                .jupiter()
                .uses("io.cucumber:cucumber-junit-platform-engine:7.34.8", "io.cucumber:cucumber-java:7.34.8")
                .testThat("ATest", "")
                .testThat("BTest", "")
                .testThat("CTest", "")
                .testThat("DTest", "")
                .file("src/test/resources/junit-platform.properties", "cucumber.features=classpath:steps")
                .file("src/test/resources/steps/empty.feature", "Feature: f\n  Scenario: s\n");
        project.write(".gitignore", "target\n*.json\n");
        project.commit();
        Build whole = project.mvn("test", "-fae", "-Drune.json=whole.json", "-Drune.junit=target/whole.xml")
                .failed();
        five.testThat("NewTest", "");

        for (int shard = 1; shard <= SHARDS; shard++) {
            // The first agent has the whole run's history. The others are new, and one of them spreads its classes.
            project.mvn(
                    "test",
                    "-fae",
                    "-Drune.shard=" + shard + "/" + SHARDS,
                    "-Drune.timings=whole.json",
                    "-Drune.json=shards/" + shard + "/rune.json",
                    "-Drune.home=" + project.home() + (shard == 1 ? "" : shard),
                    "-Drune.schedule=" + (shard == 2 ? "classes" : "modules"));
        }
        project.environment("RUNE_COVERAGE_FAIL_UNDER", "1");
        Build merged = project.mvn("rune:merge", "-Drune.from=shards").failed();

        List<String> expected = new ArrayList<>(Build.parseEvents(project.read("whole.json")).stream()
                .filter(event -> event.has("status"))
                .map(Build::describe)
                .toList());
        expected.add("five.NewTest#works passed");
        assertThat(merged.results()).as(merged.log()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(merged.log())
                .contains("FAILED  five  five.BadTest#works  wrong  (BadTest.java:2)", "<said>", "has test failures")
                .contains("rune.coverage.failUnder is given, but not every shard has coverage")
                .doesNotContain("Missing", "twice", "foreign");
        assertThat(merged.commandWith("BadTest").replaceFirst(" -Drune.schedule=\\w+", ""))
                .isEqualTo(whole.commandWith("BadTest"));
        List<String> cases =
                new ArrayList<>(Reports.of(project.read("target/whole.xml")).cases());
        cases.add("five.NewTest#works passed");
        assertThat(Reports.of(project.read("target/rune/junit.xml")).cases())
                .containsExactlyInAnyOrderElementsOf(cases);
        assertThat(project.read("target/rune/report.html")).contains("five.BadTest#works", "&lt;said");
    }

    @Test
    void aShardIsNotRememberedAsTheWholeModule() throws Exception {
        FixtureModule module = project.module("a").jupiter().property("rune.cache", "true");
        module.testThat("LongTest", "").testThat("RedTest", "fail();");
        String result =
                "{'type':'test-finished','group':'%s','module':'a','execution':'default-test','class':'a.%s','millis':%d}\n";
        String group = project.coordinates("a").split(":")[0];
        project.write(
                "timings.json",
                ("{'type':'run-started','format':1}\n" + result.formatted(group, "LongTest", 900)
                                + result.formatted(group, "RedTest", 800))
                        .replace('\'', '"'));
        String[] first = {"test", "-Drune.shard=1/2", "-Drune.timings=timings.json"};

        assertThat(project.mvn(first).succeeded().results()).containsExactly("a.LongTest#works passed");
        assertThat(project.mvn(first).succeeded().cached()).containsExactly("a");
        assertThat(project.mvn("test").failed().results()).hasSize(2);
    }
}
