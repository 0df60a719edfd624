package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.RunningBuild;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HangIT extends FixtureCase {
    private static final String TEST_TIMEOUT = "-Drune.testTimeout=4s";

    @Test
    void aHangCostsOneTestHoweverTheJvmResists() throws Exception {
        project.module("five")
                .jupiter()
                .inOrder()
                .test("ATest", """
                class ATest {
                  @Test void a() { Probe.count("a"); }
                  @ParameterizedTest @ValueSource(ints = {1, 2, 3}) void b(int n) {
                    if (n == 2) { Probe.notePid("deaf"); Probe.onExit(() -> { Probe.note("hook", 1); Probe.hang(); }); Probe.hang(); }
                  }
                  @Test void c() throws Exception { Probe.notePid("frozen"); Probe.sh("kill -STOP $PPID"); Probe.hang(); }
                  @Test void d() {}
                }""")
                .test("BTest", "class BTest { @BeforeAll static void up() { Probe.hang(); } @Test void a() {} }")
                .testThat("CTest", "");
        project.module("four")
                .junit4()
                .inOrder()
                .test("ATest", """
                @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) public class ATest {
                  @Test public void a() { Probe.count("a"); } @Test public void b() { Probe.hang(); } @Test public void c() {} }""")
                .test("BTest", "public class BTest { @Test public void a() {} }");
        project.module("ng").testng().test("ATest", """
                public class ATest {
                  @Test public void a() { Probe.count("a"); } @Test public void b() { Probe.hang(); } @Test public void c() {}
                  @Test(dependsOnMethods = "b") public void d() {} }""");

        Build build = project.mvn(
                        "-fae",
                        "-T2",
                        "test",
                        TEST_TIMEOUT,
                        "-Drune.slow=2s",
                        "-Drune.retries=1",
                        "-Dmaven.test.failure.ignore")
                .failed();

        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "five.ATest#a passed",
                        "five.ATest#b[1] passed",
                        "five.ATest#b[2] timed-out",
                        "five.ATest#b[3] passed",
                        "five.ATest#c timed-out",
                        "five.ATest#d passed",
                        "five.BTest#(set-up or tear-down) timed-out",
                        "five.BTest#a not-run",
                        "five.CTest#works passed",
                        "four.ATest#a passed",
                        "four.ATest#b timed-out",
                        "four.ATest#c passed",
                        "four.BTest#a passed",
                        "ng.ATest#a passed",
                        "ng.ATest#b timed-out",
                        "ng.ATest#c passed",
                        "ng.ATest#d not-run");
        assertThat(build.reports().cases()).hasSize(15).contains("five.ATest#a passed", "five.ATest#c error");
        assertThat(List.of("five", "four", "ng")).allMatch(module -> project.count(module, "a") == 1);
        assertThat(build.log()).contains("at five.Probe.hang(", "slow    four  four.ATest#b  still running after 2.0s");
        assertThat(project.read("four/target/rune/stacks/four.ATest_b.txt")).contains("four.ATest.b(");
        assertThat(project.path("five/target/hook")).exists();
        assertThat(project.process("five/target/deaf")).isEmpty();
        assertThat(project.process("five/target/frozen")).isEmpty();
        build.reports().assertValid();
    }

    @Test
    @Tag("matrix")
    void aModulesTimeoutNamesTheStragglersExceptUnderADebugger() throws Exception {
        for (String name : List.of("rune", "surefire")) {
            project.module(name)
                    .jupiter()
                    .inOrder()
                    .property(name + ".timeout", "10")
                    .testThat("ATest", "")
                    .testThat("BTest", "Probe.hang();")
                    .testThat("CTest", "");
        }
        project.module("debugged")
                .jupiter()
                .property("rune.timeout", "1ms")
                .property("rune.testTimeout", "1ms")
                .property("maven.surefire.debug", "-Ddebugger=none")
                .testThat("ATest", "");

        Build build = project.mvn("-fae", "-T3", "test").failed();

        assertThat(build.summary()).containsExactly("rune FAILURE", "surefire FAILURE", "debugged SUCCESS");
        for (String name : List.of("rune", "surefire")) {
            assertThat(build.results())
                    .contains(
                            name + ".ATest#works passed",
                            name + ".BTest#works timed-out",
                            name + ".CTest#works not-run");
            assertThat(build.log())
                    .contains(
                            "running      " + name + ".BTest#works",
                            "not started  " + name + ".CTest#works",
                            "at " + name + ".BTest.works(");
        }
        assertThat(build.log())
                .contains(
                        "1 test had finished, 1 running, 1 not started.",
                        "(rune.timeout)",
                        "(forkedProcessTimeoutInSeconds)");
    }

    @Test
    @Tag("matrix")
    void aCrashCostsOneTestAndAJvmThatCannotStartSaysWhyOnce() throws Exception {
        project.module("five")
                .jupiter()
                .inOrder()
                .surefire("<argLine>-Xmx64m -XX:-CreateCoredumpOnCrash</argLine>")
                .test("ATest", """
                class ATest {
                  static final List<Object> kept = new LinkedList<>();
                  @Test void aExits() { System.exit(0); }
                  @Test void bHalts() { Runtime.getRuntime().halt(3); }
                  @Test void cCrashes() throws Exception {
                    java.lang.reflect.Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
                    field.setAccessible(true);
                    field.getType().getMethod("putAddress", long.class, long.class).invoke(field.get(null), 0L, 0L);
                  }
                  @Test void dFillsTheHeap() { while (true) kept.add(new byte[1000]); }
                  @TestFactory List<DynamicNode> e() { return List.of(
                      DynamicContainer.dynamicContainer("in", List.of(
                          DynamicTest.dynamicTest("exits", () -> System.exit(1)), DynamicTest.dynamicTest("next", () -> {}))),
                      DynamicTest.dynamicTest("last", () -> {})); }
                        }""")
                .test(
                        "RowsTest",
                        "@ParameterizedClass @ValueSource(ints = {1, 2}) class RowsTest { @Parameter int n;"
                                + " @Test void a() { if (n == 1) System.exit(0); } @Test void b() {} }");
        project.module("four")
                .junit4()
                .inOrder()
                .surefire("<argLine>-Xmx64m</argLine>")
                .test(
                        "ATest",
                        "public class ATest { static List<Object> kept = new LinkedList<>(); @Test public void a() { while (true) kept.add(new byte[1000]); } }")
                .test(
                        "BTest",
                        "public class BTest { @Test public void a() { assertEquals(1 << 22, new byte[1 << 22].length); } }");
        project.module("forks")
                .jupiter()
                .inOrder()
                .surefire("<forkCount>2</forkCount>")
                .testThat("ATest", "System.exit(0);")
                .testThat("BTest", "System.exit(0);")
                .testThat("CTest", "");
        project.module("nostart")
                .jupiter()
                .surefire("<argLine>-Xmx1k</argLine><reuseForks>false</reuseForks>")
                .testThat("ATest", "")
                .testThat("BTest", "");

        Build build = project.mvn("-fae", "test").failed();

        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "five.ATest#aExits crashed",
                        "five.ATest#bHalts crashed",
                        "five.ATest#cCrashes crashed",
                        "five.ATest#dFillsTheHeap crashed",
                        "five.ATest#e[1][1] crashed",
                        "five.ATest#e[1][2] passed",
                        "five.ATest#e[2] passed",
                        "five.RowsTest#a[1] crashed",
                        "five.RowsTest#b[1] passed",
                        "five.RowsTest#a[2] passed",
                        "five.RowsTest#b[2] passed",
                        "four.ATest#a crashed",
                        "four.BTest#a passed",
                        "forks.ATest#works crashed",
                        "forks.BTest#works crashed",
                        "forks.CTest#works passed");
        assertThat(build.result("five.ATest#cCrashes").get("message").getAsString())
                .contains(project.path("five/hs_err_pid").toString());
        assertThat(build.result("five.ATest#dFillsTheHeap").get("message").getAsString())
                .contains("OutOfMemoryError");
        assertThat(build.log().substring(0, build.log().indexOf("-rf :")))
                .contains("System.exit was called  (ATest.java:4)")
                .containsOnlyOnce("Too small maximum heap");
        assertThat(build.events("problem")).singleElement().asString().contains("Too small maximum heap");
        assertThat(build.summary()).allMatch(line -> line.endsWith("FAILURE"));
    }

    @Test
    @Tag("matrix")
    void aStuckHookCostsAWarningButDoesNotExcuseAJvmThatIsKilledAsItStarts() throws Exception {
        String stuckHook = "Probe.onExit(() -> Probe.hang());";
        project.module("stuck")
                .jupiter()
                .failsafe()
                .testThat("ATest", stuckHook)
                .testThat("AIT", stuckHook);
        project.module("old")
                .junit4()
                .property("surefire.version", "2.22.2")
                .property("reuseForks", "false")
                .test("ATest", "public class ATest { @Test public void works() { " + stuckHook + " } }");
        secondJvmIsKilled("killed")
                .testThat("ATest", stuckHook)
                .testThat("BTest", "")
                .testThat("CTest", "");
        secondJvmIsKilled("late").failsafe().testThat("AIT", stuckHook).testThat("BIT", "");

        Build build = project.mvn("-fae", "-T2", "verify", TEST_TIMEOUT).failed();

        assertThat(build.summary()).containsExactly("stuck SUCCESS", "old SUCCESS", "killed FAILURE", "late FAILURE");
        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "stuck.ATest#works passed",
                        "stuck.AIT#works passed",
                        "old.ATest#works passed",
                        "killed.ATest#works passed",
                        "killed.CTest#works passed",
                        "late.AIT#works passed");
        assertThat(build.log().lines().filter(line -> line.contains("A shutdown hook may be stuck")))
                .hasSize(5);
    }

    @Test
    @Tag("matrix")
    void leftoversAreNamedAndEndedButNotThoseOfAnotherBuild(@TempDir Path scratch) throws Exception {
        Fixture other = new Fixture(scratch);
        other.module("a")
                .jupiter()
                .testThat(
                        "ATest",
                        "Probe.sh(\"setsid sleep 600 >/dev/null 2>&1 & echo $! >target/daemon\"); Probe.notePid(\"jvm\"); Probe.hang();");
        project.module("a")
                .jupiter()
                .inOrder()
                .testThat("ChildTest", "Probe.sh(\"env -i sleep 601 & echo $! >target/child\");")
                .testThat(
                        "CleanTest",
                        "java.util.concurrent.CompletableFuture.runAsync(() -> {}).get(); Probe.sh(\"true\");")
                .testThat(
                        "DaemonTest",
                        "Probe.sh(\"trap '' TERM; setsid sleep 602 >/dev/null 2>&1 & echo $! >target/daemon\");")
                .testThat(
                        "ReaperTest",
                        "Probe.note(\"ryuk\", \"while [ ! -e target/reaped ]; do sleep 0.1; done\"); Probe.sh(\"sh target/ryuk >/dev/null 2>&1 & echo $! >target/reaper\");")
                .testThat(
                        "RespawnTest",
                        "Probe.note(\"respawn\", \"trap : TERM; while :; do sleep 603 & echo $! >target/heir; wait; done\");"
                                + " Probe.sh(\"sh target/respawn & while [ ! -s target/heir ]; do sleep 0.1; done\");")
                .testThat("ThreadTest", "new Thread(Probe::hang, \"poller\").start(); Probe.count(\"thread\");");
        for (String policy : List.of("fail", "off")) {
            project.module(policy)
                    .jupiter()
                    .property("rune.leaks", policy)
                    .testThat("ATest", "new Thread(() -> Probe.hang(), \"poller\").start();");
        }

        try (RunningBuild beside = other.start("test")) {
            beside.awaitFile("a/target/jvm");
            Build build = project.mvn("-fae", "test").failed();
            boolean reaperWasSpared = project.process("a/target/reaper").isPresent();
            project.write("a/target/reaped", "");

            assertThat(build.summary()).containsExactly("a SUCCESS", "fail FAILURE", "off SUCCESS");
            assertThat(build.log().lines().filter(line -> line.contains("] leak ")))
                    .satisfiesExactlyInAnyOrder(
                            line -> assertThat(line).contains("a.ChildTest left the process", "sleep 601"),
                            line -> assertThat(line).contains("a.DaemonTest left the process", "sleep 602"),
                            line -> assertThat(line).contains("a.RespawnTest left the process", "target/respawn"),
                            line -> assertThat(line).contains("a.ThreadTest left the thread \"poller\""));
            assertThat(build.reports().cases()).contains("fail.ATest#works passed", "fail.ATest# failure");
            assertThat(project.process("a/target/child")).isEmpty();
            assertThat(project.process("a/target/daemon")).isEmpty();
            assertThat(project.process("a/target/heir")).isEmpty();
            assertThat(reaperWasSpared).isTrue();
            assertThat(other.process("a/target/daemon")).isPresent();

            beside.maven().destroyForcibly();
            beside.await(() -> other.process("a/target/daemon").isEmpty()
                    && other.process("a/target/jvm").isEmpty());
        }
    }

    /** A module with a JVM for each class, of which the second ends with the status of a kill before it connects. */
    private FixtureModule secondJvmIsKilled(String name) {
        FixtureModule module = project.module(name)
                .jupiter()
                .inOrder()
                .property("failsafe.runOrder", "alphabetical")
                .property("reuseForks", "false")
                .property("jvm", "${project.basedir}/bin/java")
                .file("bin/java", """
                        #!/bin/sh
                        printf x >>target/starts
                        [ "$(cat target/starts)" = xx ] && exit 137
                        exec '%s/bin/java' "$@"
                        """.formatted(System.getProperty("java.home")));
        assertThat(project.path(name + "/bin/java").toFile().setExecutable(true))
                .isTrue();
        return module;
    }
}
