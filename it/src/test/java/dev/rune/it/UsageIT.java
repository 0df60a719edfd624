package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.Xml;
import java.util.List;
import org.junit.jupiter.api.Test;

class UsageIT extends FixtureCase {
    private static final String PLUGIN = "dev.rune:rune-maven-plugin:" + Environment.VERSION;

    @Test
    void initTurnsRuneOnAndHelpListsItsOptions() throws Exception {
        project.withoutExtension().module("a").jupiter().testThat("ATest", "");
        assertThat(project.mvn(PLUGIN + ":test").failed().log()).contains("mvn " + PLUGIN + ":init");

        project.mvn(PLUGIN + ":init").succeeded();

        assertThat(project.mvn("-q", "rune:help", "-Drune.nonsense").succeeded().out())
                .contains("rune:init", "rune.safeGoals (RUNE_SAFE_GOALS");
    }

    @Test
    void aPomCanDeclareTheExtension() throws Exception {
        project.withoutExtension().rootPlugins(Xml.plugin(PLUGIN, "<extensions>true</extensions>"));
        project.module("a").jupiter().testThat("ATest", "");

        assertThat(project.mvn("rune:test").succeeded().log())
                .contains("Tests: 1 passed")
                .doesNotContain("Tests run: 0");
    }

    @Test
    void aBadOptionStopsTheBuildUnlessRuneIsSkipped() throws Exception {
        project.module("a").jupiter().testThat("ATest", "");

        assertThat(project.mvn("test", "-Drune.verbos").failed().log())
                .contains("rune.verbos", "Did you mean rune.verbose?");
        assertThat(project.path("a/target")).doesNotExist();

        Build skipped = project.mvn("rune:test", "-Drune.verbos", "-Drune.skip").succeeded();
        assertThat(skipped.log()).contains("Tests run: 1").doesNotContain("Rune");
        assertThat(project.home()).doesNotExist();
    }

    @Test
    void modulesThatRuneCannotBeSureOfRunAsStockAndAreCounted() throws Exception {
        project.module("skipped").jupiter().property("rune.skip", "true").testThat("ATest", "");
        project.module("inside").jupiter().surefire("<forkCount>0</forkCount>").testThat("ATest", "");
        project.module("old")
                .junit4()
                .property("surefire.version", "2.19.1")
                .test("ATest", "public class ATest { @Test public void works() { fail(\"old\"); } }");

        Build build = project.mvn("test").failed();

        assertThat(build.results())
                .containsExactly("skipped.ATest#works passed", "inside.ATest#works passed", "old.ATest#works failed");
        assertThat(build.log())
                .contains(
                        "skipped runs as stock: rune.skip", "inside runs as stock: forkCount=0",
                        "old runs as stock: maven-surefire-plugin 2.19.1", "Tests: 2 passed, 1 failed in 3 modules");
    }

    @Test
    void theConsoleShowsWhatItIsAskedTo() throws Exception {
        project.module("a").jupiter().testThat("ATest", "System.out.println(\"chatter\");");

        assertThat(project.mvn("-q", "test").succeeded().out().replaceAll("\\x1B\\[0m", ""))
                .matches("Tests: 1 passed in 1 module, \\S+\\R");
        assertThat(project.mvn("test", "-Drune.verbose", "-Drune.capture=false")
                        .succeeded()
                        .log())
                .containsPattern("chatter\\R.*passed  a  a.ATest#works  \\d");

        Build streamed = project.mvn("-q", "test", "-Drune.json=-").succeeded();
        assertThat(Build.parseEvents(streamed.out().replaceAll("\\x1B\\[0m", "")))
                .hasSize(5);
        assertThat(streamed.log()).contains("Tests: 1 passed");
    }

    @Test
    void jvmsAreTunedUnlessTheUserSaysOtherwiseOrTestsMeasure() throws Exception {
        String flag = """
                System.out.print(java.lang.management.ManagementFactory
                    .getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class).getVMOption("Tier3DelayOn").getValue());""";
        project.environment("MAVEN_OPTS", "-XX:ActiveProcessorCount=2");
        project.module("tuned")
                .jupiter()
                .inOrder()
                .testThat("ATest", flag)
                .test("BTest", "class BTest { @Test @Timeout(60) void works() { %s } }".formatted(flag))
                .testThat("CTest", flag);
        project.module("off").jupiter().property("rune.tuneJvm", "false").testThat("ATest", flag);
        project.module("own").jupiter().testThat("ATest", flag).surefire("""
                <environmentVariables><JAVA_TOOL_OPTIONS>-XX:TieredStopAtLevel=4</JAVA_TOOL_OPTIONS></environmentVariables>""");
        project.module("measures").jupiter().testThat("ATest", flag).testThat("BTest", "System.nanoTime();");
        project.module("brief")
                .jupiter()
                .surefire("<reuseForks>false</reuseForks>")
                .testThat(
                        "ATest",
                        "System.out.print(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());")
                .test(
                        "BTest",
                        "class BTest { @Test @Timeout(60) void works() { %s } }"
                                .formatted(flag.replace("Tier3DelayOn", "Tier4InvocationThreshold")));

        project.module("forks").plugin(Xml.plugin("maven-compiler-plugin:3.14.1", """
                <configuration><fork>true</fork><compilerArgs><arg>-J-XX:+UnlockDiagnosticVMOptions</arg>
                <arg>-J-XX:+LogVMOutput</arg><arg>-J-XX:LogFile=javac.log</arg></compilerArgs></configuration>"""));

        Build build = project.mvn("test").succeeded();

        assertThat(project.read("forks/javac.log")).contains("-XX:TieredStopAtLevel=1");
        for (String tuned : List.of("tuned.ATest", "tuned.CTest")) {
            assertThat(build.reports().outputOf(tuned, "works")).as(tuned).isEqualTo("-1");
        }
        for (String untuned : List.of("tuned.BTest", "off.ATest", "own.ATest", "measures.ATest")) {
            assertThat(build.reports().outputOf(untuned, "works")).as(untuned).isEqualTo("5");
        }
        assertThat(build.reports().outputOf("brief.ATest", "works"))
                .contains("-XX:Tier4InvocationThreshold=150000", "-Xruninstrument:");
        assertThat(build.reports().outputOf("brief.BTest", "works")).isEqualTo("5000");
        assertThat(build.log()).contains("Rune has test JVMs optimise", "Rune has Maven's JVM optimise");
    }
}
