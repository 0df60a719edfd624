package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.RunningBuild;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** SampleIT runs one with a real database. */
@Tag("matrix")
class FixturesIT extends FixtureCase {
    private static final String USES_IT =
            "assertEquals(\" ${it} $$ é\", System.getProperty(\"second\")); kit.Log.add(\"test\");";

    @BeforeEach
    void writeLog() {
        project.module("kit").main("Log", """
                import java.nio.file.*;
                public class Log { public static void add(String line) throws Exception {
                    Files.writeString(Path.of("../log"), line + "\\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND); } }""");
    }

    @Test
    void theyStartOnceForAllJvmsOnlyWhenNeededAndCloseAfterAFailure() throws Exception {
        fixture("First", "return Map.of(\"first\", \" ${it} $$ é\");", "");
        fixture("Second", "return Map.of(\"second\", System.getProperty(\"first\"));", "");
        needing("a", "kit.First, kit.Second")
                .surefire("<reuseForks>false</reuseForks>")
                .testThat("ATest", USES_IT)
                .testThat("BTest", USES_IT);
        needing("stock", "kit.Second").property("rune.skip", "true").testThat("ATest", USES_IT);
        needing("b", "kit.Second").failsafe().testThat("ServerIT", USES_IT + "fail();");
        project.module("free").jupiter().testThat("FreeTest", "");

        project.mvn("-q", "rune:list").succeeded();
        project.mvn("verify", "-Drune.filter=FreeTest").succeeded();
        assertThat(project.path("log")).doesNotExist();

        Build build = project.mvn("verify", "-Drune.cache", "-Drune.explain").failed();

        assertThat(project.read("log").lines())
                .containsExactly("First up", "Second up", "test", "test", "test", "test", "Second down", "First down");
        assertThat(build.log()).contains("a  is not cached: what its fixtures do is not recorded");
    }

    @Test
    void oneThatFailsOrHangsFailsTheTestsThatNeedItWhateverIsIgnored() throws Exception {
        fixture("Fails", "throw new IllegalStateException(\"no port\");", "");
        fixture("Hangs", "Thread.sleep(Long.MAX_VALUE); return null;", "");
        fixture(
                "Exits",
                "java.nio.file.Files.writeString(java.nio.file.Path.of(\"../pid\"), \"\" + new ProcessBuilder(\"sleep\", \"600\").start().pid()); Runtime.getRuntime().halt(0); return null;",
                "");
        fixture("Sticks", "return Map.of();", "throw new IllegalStateException(\"stuck\");");
        for (String name : List.of("Fails", "Hangs", "Exits", "Absent", "Sticks")) {
            needing(name.toLowerCase(Locale.ROOT), "kit." + name).testThat("ATest", "");
        }
        needing("also", "kit.Fails").failsafe().testThat("AnIT", "");
        project.module("hangs").property("rune.testTimeout", "2s");

        Build build =
                project.mvn("verify", "-fae", "-Dmaven.test.failure.ignore").failed();

        assertThat(build.summary())
                .containsExactly(
                        "kit SUCCESS",
                        "fails FAILURE",
                        "hangs FAILURE",
                        "exits FAILURE",
                        "absent FAILURE",
                        "sticks SUCCESS",
                        "also FAILURE");
        assertThat(build.events("test-finished"))
                .filteredOn(result -> result.has("message"))
                .extracting(result -> result.get("class").getAsString() + " "
                        + result.get("message").getAsString())
                .containsExactlyInAnyOrder(
                        "fails.ATest The fixture kit.Fails failed to start: java.lang.IllegalStateException: no port",
                        "also.AnIT The fixture kit.Fails failed to start: java.lang.IllegalStateException: no port",
                        "hangs.ATest The fixture kit.Hangs was still starting after 2.0s (rune.fixtures.timeout)",
                        "exits.ATest The fixture kit.Exits ended its JVM, with status 0, before it had started",
                        "absent.ATest The fixture kit.Absent is not on this module's test class path (rune.fixtures)");
        assertThat(build.log())
                .contains(
                        "at kit.Hangs.call",
                        "[ERROR] The fixture kit.Sticks failed to close: java.lang.IllegalStateException: stuck");
        assertThat(project.process("pid")).isEmpty();
        assertThat(project.read("log")).containsOnlyOnce("Fails up").contains("Fails down", "Hangs down");
    }

    @Test
    void itIsClosedBeforeMavenExitsOnASignal() throws Exception {
        fixture("Server", "return Map.of();", "");
        needing("a", "kit.Server").testThat("ATest", "Probe.notePid(\"pid\"); Probe.hang();");

        try (RunningBuild build = project.start("test")) {
            build.awaitFile("a/target/pid");
            build.maven().destroy();

            assertThat(build.finish().exitStatus()).isEqualTo(143);
        }
        assertThat(project.read("log").lines()).containsExactly("Server up", "Server down");
    }

    private FixtureModule needing(String module, String fixtures) {
        return project.module(module).jupiter().dependsOn("kit").property("rune.fixtures", fixtures);
    }

    private void fixture(String name, String start, String close) {
        project.module("kit").main(name, """
                import java.util.Map;
                class %s implements java.util.concurrent.Callable<Map<String, String>>, AutoCloseable {
                    public Map<String, String> call() throws Exception { Log.add("%1$s up"); %s }
                    public void close() throws Exception { Log.add("%1$s down"); %s } }""".formatted(name, start, close));
    }
}
