package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("matrix")
class HarnessIT extends FixtureCase {
    @Test
    void aMainPassesOnlyByExitingZero() throws Exception {
        project.module("a")
                .property("rune.harness", "**/*Check.java, SmokeTest")
                .property("rune.testTimeout", "4s")
                .property("rune.retries", "1")
                .surefire(
                        "<argLine>-Dline=one</argLine><systemPropertyVariables><set>two</set></systemPropertyVariables>"
                                + "<environmentVariables><SET>three</SET></environmentVariables>")
                .test("BaseCheck", "abstract class BaseCheck {}")
                .test("NoMainCheck", "class NoMainCheck {}");
        harness("SmokeTest", """
                Probe.note("seen", List.of(args) + System.getProperty("line") + System.getProperty("set") + System.getenv("SET") + System.in.read());
                System.out.print("<smoke>"); System.exit(0);""");
        harness("AssertCheck", "\n\nassert false : \"no\";");
        harness("FlakyCheck", "Probe.failFirst(\"flaky\", 1);");
        harness("HangCheck", "\nProbe.hang();");
        harness(
                "LateCheck",
                "Thread main = Thread.currentThread(); new Thread(() -> { try { main.join(); } catch (Exception e) {} System.exit(3); }).start();");
        project.module("b")
                .jupiter()
                .property("rune.harness", "Mixed*")
                .testThat("PlainTest", "")
                .test(
                        "MixedTest",
                        "class MixedTest { public static void main(String[] args) {} @Test void also() {} }");
        project.module("own")
                .property("rune.harness", "*Check")
                .surefire("<skip>true</skip>")
                .test("OnlyCheck", "class OnlyCheck { public static void main(String[] args) {} }");

        project.module("stock")
                .property("rune.harness", "*Check")
                .property("rune.failFast", "true")
                .surefire("<runOrder>balanced</runOrder>")
                .test("OnlyCheck", "class OnlyCheck { public static void main(String[] args) {} }");

        Build build = project.mvn("test", "-fae", "-Drune.args=x 'y z'").failed();

        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "a.AssertCheck#main failed",
                        "a.FlakyCheck#main flaky",
                        "a.HangCheck#main timed-out",
                        "a.LateCheck#main failed",
                        "a.NoMainCheck#main failed",
                        "a.SmokeTest#main passed",
                        "b.PlainTest#works passed",
                        "b.MixedTest#also passed",
                        "b.MixedTest#main passed",
                        "own.OnlyCheck#main passed",
                        "stock.OnlyCheck#main passed");
        assertThat(project.read("a/target/seen")).isEqualTo("[x, y z]onetwothree-1");
        assertThat(build.log())
                .contains("Exited with status 1: java.lang.AssertionError: no  (AssertCheck.java:4)")
                .contains("(rune.testTimeout)  (HangCheck.java:3)")
                .contains("a.LateCheck#main  Exited with status 3")
                .contains("Main method not found")
                .contains("rune.failFast is an option of the whole build, so it has no effect in the POM of stock.")
                .doesNotContain("tests that never run");
        assertThat(project.read("b/target/surefire-reports/TEST-b.MixedTest.xml"))
                .contains("name=\"also\"");
        assertThat(project.read("b/target/surefire-reports/TEST-b.MixedTest-main.xml"))
                .contains("name=\"main\"");
        assertThat(build.reports().outputOf("a.SmokeTest", "main")).isEqualTo("<smoke>");
        build.reports().assertValid();

        assertThat(project.paste(build.commandWith("LateCheck")).failed().results())
                .containsExactly("a.LateCheck#main failed");
        assertThat(project.mvn("-q", "rune:list", "-Drune.failed", "-Drune.filter=a.")
                        .succeeded()
                        .printed())
                .containsExactly("a.AssertCheck#main", "a.HangCheck#main", "a.LateCheck#main", "a.NoMainCheck#main");
        project.module("typo").property("rune.harness", "*Chek").property("surefire.failIfNoSpecifiedTests", "false");
        project.module("off").property("rune.harness", "*Check").property("skipTests", "true");
        Build one = project.mvn("test", "-pl", "a,typo,off", "-Dtest=SmokeTest").succeeded();
        assertThat(one.results()).containsExactly("a.SmokeTest#main passed");
        assertThat(one.log()).contains("No test class matches *Chek (rune.harness).", "which off has turned off");

        project.module("unbound")
                .property("rune.doctests", "true")
                .plugin("<plugin><artifactId>maven-surefire-plugin</artifactId><executions><execution>"
                        + "<id>default-test</id><phase>none</phase></execution></executions></plugin>");
        assertThat(project.mvn("test").failed().log())
                .contains("what unbound asks for (rune.doctests), as no phase runs Surefire");
    }

    private void harness(String name, String statements) {
        project.module("a")
                .test(
                        name,
                        "class %s { public static void main(String[] args) throws Exception { %s } }"
                                .formatted(name, statements));
    }
}
