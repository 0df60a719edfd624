package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.Xml;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ClassesIT extends FixtureCase {
    private static final String CLASSES = "-Drune.schedule=classes";

    @Test
    void aModuleGainsAJvmWhileClassesThatBelongTogetherStayInOne() throws Exception {
        FixtureModule a = project.module("a")
                .jupiter()
                .plugin(Xml.plugin(
                        "org.jacoco:jacoco-maven-plugin:0.8.16",
                        Xml.executions(Xml.execution("", "prepare-agent", ""), Xml.execution("test", "report", ""))));
        a.main("Left", "class Left { static void run() {} }").main("Right", "class Right { static void run() {} }");
        meet(a, "LeftTest", "left", "right", "Left.run();");
        meet(a, "RightTest", "right", "left", "Right.run();");
        String lock = "@org.junit.jupiter.api.parallel.ResourceLock(\"db\")";
        a.test("LockedTest", lock + "class LockedTest { @Test void works() { Probe.notePid(\"locked\"); } }");
        a.test(
                "InnerLockTest",
                "class InnerLockTest { @Nested class Inner { " + lock
                        + " @Test void works() { Probe.notePid(\"inner\"); } } }");

        Build build = project.mvn("test", CLASSES, "-Drune.jobs=3").succeeded();

        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "a.LeftTest#works passed",
                        "a.RightTest#works passed",
                        "a.LockedTest#works passed",
                        "a.InnerLockTest$Inner#works passed");
        assertThat(project.read("a/target/left")).isNotEqualTo(project.read("a/target/right"));
        assertThat(project.read("a/target/locked")).isEqualTo(project.read("a/target/inner"));
        assertThat(project.read("a/target/site/jacoco/jacoco.csv"))
                .containsPattern("Left,\\d+,1,")
                .containsPattern("Right,\\d+,1,");
        assertThat(project.path("a/target").toFile().list())
                .noneMatch(name -> name.matches("surefire(-[0-9a-f]{8}.*)?"));
        assertThat(build.log()).containsOnlyOnce(":test (default-test) @ a");
    }

    @Test
    @Tag("matrix")
    void everyFrameworkGivesStocksResultsInBatches() throws Exception {
        Suites.jupiter(project.module("jupiter")
                .jupiter()
                .failsafe()
                .testThat("OneIT", "")
                .testThat("TwoIT", ""));
        Suites.junit4(project.module("four").junit4());
        project.module("four")
                .test(
                        "AllTest",
                        "@org.junit.runner.RunWith(org.junit.runners.Suite.class) @org.junit.runners.Suite.SuiteClasses(Member.class) public class AllTest {}")
                .test("Member", "public class Member { @Test public void member() {} }");
        Suites.testngAcrossClasses(project.module("wide").testng());
        Suites.testng(project.module("apart")
                .testng()
                .surefire("<reuseForks>false</reuseForks>")
                .test(
                        "OtherTest",
                        "public class OtherTest { @Test public void other() { assertEquals(FirstTest.suites, 0); } }"));
        project.module("ng")
                .testng()
                .test(
                        "FirstTest",
                        "public class FirstTest { static boolean ran; @Test(groups = \"first\") public void first() { ran = true; } }")
                .test(
                        "LaterTest",
                        "public class LaterTest { @Test(dependsOnGroups = \"fir.*\") public void later() { assertTrue(FirstTest.ran); } }")
                .test(
                        "OuterTest",
                        "public class OuterTest { @Test public void outer() {} public static class Inner { @Test public void inner() {} } }");
        String fresh = "assertNull(System.setProperty(\"used\", \"yes\"));";
        project.module("fresh")
                .jupiter()
                .surefire("<reuseForks>false</reuseForks>")
                .testThat("ATest", fresh)
                .testThat("BTest", fresh);

        Build stock = project.stock("verify").succeeded();
        Build build = project.mvn("clean", "verify", CLASSES).matches(stock);

        assertThat(build.reports().fileNames()).isEqualTo(stock.reports().fileNames());
        assertThat(build.log())
                .doesNotContainPattern("(jupiter|four|ng|fresh) is not split")
                .contains("wide is not split into batches: wide.FirstTest has TestNG's @BeforeSuite.");
    }

    @Test
    @Tag("matrix")
    void aCrashAHangOrAFlakeInOneJvmCostsNoOtherClassItsResult() throws Exception {
        FixtureModule a = project.module("a").jupiter();
        meet(a, "ExitTest", "exit", "hang", "System.exit(0);");
        meet(a, "HangTest", "hang", "exit", "Probe.hang();");
        a.testThat("FlakyTest", "Probe.failFirst(\"flaky\", 1);").testThat("PlainTest", "");
        project.module("b")
                .jupiter()
                .surefire("<argLine>-XX:NoSuchFlag</argLine>")
                .testThat("BTest", "");

        Build build = project.mvn(
                        "install",
                        "-fae",
                        CLASSES,
                        "-Drune.jobs=4",
                        "-Drune.retries=1",
                        "-Drune.testTimeout=10s",
                        "-Dmaven.test.failure.ignore")
                .failed();

        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "a.ExitTest#works crashed",
                        "a.HangTest#works timed-out",
                        "a.FlakyTest#works flaky",
                        "a.PlainTest#works passed");
        assertThat(build.summary()).containsExactly("a FAILURE", "b FAILURE");
        assertThat(build.log()).contains("while running a.ExitTest#works", "The test JVM could not start");
        assertThat(project.installed()).isEmpty();
    }

    @Test
    @Tag("matrix")
    void aFurtherJvmThatCannotStartIsRedAndAStopNamesTheClassesThatWereLeft() throws Exception {
        // The shell starts the first JVM only, and lets its test go on once it has refused another.
        project.write("bin/java", """
                #!/bin/sh
                if mkdir target/started 2>/dev/null; then exec "%s/bin/java" "$@"; fi
                touch target/refused; exit 7
                """.formatted(System.getProperty("java.home")));
        assertThat(project.path("bin/java").toFile().setExecutable(true)).isTrue();
        project.module("a")
                .jupiter()
                .surefire("<jvm>" + project.path("bin/java") + "</jvm>")
                .testThat("ATest", "Gate.await(\"target/refused\");")
                .testThat("BTest", "Gate.await(\"target/refused\");");
        project.module("b")
                .jupiter()
                .testThat("ATest", "Probe.hang();")
                .testThat("BTest", "Probe.hang();")
                .property("rune.timeout", "6s");

        Build build = project.mvn("test", "-pl", "a", CLASSES, "-Drune.jobs=2").failed();

        assertThat(build.results()).containsExactlyInAnyOrder("a.ATest#works passed", "a.BTest#works passed");
        assertThat(build.log()).contains("The test JVM could not start, and ended with exit code 7");

        build = project.mvn("test", "-pl", "b", CLASSES, "-Drune.jobs=1").failed();

        assertThat(build.results()).singleElement().asString().endsWith("timed-out");
        assertThat(build.log()).containsPattern("not started +b\\.[AB]Test");
    }

    @Test
    @Tag("matrix")
    void historySurvivesCleanAndFiltersAndPutsTheLongestFirst() throws Exception {
        project.module("quick").jupiter().testThat("QuickTest", "");
        FixtureModule slow = project.module("slow").jupiter().testThat("ZzzTest", "Thread.sleep(3000);");
        for (int i = 0; i < 30; i++) {
            // Larger than the slow class, so that only history can tell.
            slow.testThat("Tiny" + i + "Test", "assertNotNull(\"" + "x".repeat(500) + "\");");
        }
        slow.test(
                        "Batches",
                        "public class Batches implements org.junit.platform.launcher.TestExecutionListener {"
                                + " public void testPlanExecutionStarted(org.junit.platform.launcher.TestPlan plan) { Probe.count(\"batches\"); } }")
                .uses("org.junit.platform:junit-platform-launcher:1.14.4")
                .file(
                        "src/test/resources/META-INF/services/org.junit.platform.launcher.TestExecutionListener",
                        "slow.Batches");
        project.mvn("test").succeeded();
        project.mvn("test", "-pl", "slow", "-Dtest=Tiny1Test").succeeded();

        Build build = project.mvn("clean", "test", CLASSES, "-Drune.jobs=1").succeeded();

        assertThat(build.results()).hasSize(32).first().isEqualTo("slow.ZzzTest#works passed");
        assertThat(project.count("slow", "batches")).isBetween(2L, 15L);
    }

    /** A class that goes on only when another runs at the same time. It notes its JVM. */
    private static void meet(FixtureModule module, String className, String own, String other, String then) {
        module.testThat(className, "Probe.notePid(\"%s\"); Gate.await(\"target/%s\"); %s".formatted(own, other, then));
    }
}
