package dev.rune.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Xml;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RetryIT extends FixtureCase {
    private static final String POLLUTER = "System.setProperty(\"polluted\", \"yes\"); Main.main(null);";
    private static final String VICTIM = "assertNull(System.getProperty(\"polluted\"));";

    @Test
    @Tag("matrix")
    void exactlyTheFailedTestsRunAgainOnEveryFramework() throws Exception {
        project.module("five")
                .jupiter()
                .test("RowsTest", """
                class RowsTest {
                  @ParameterizedTest @ValueSource(ints = {1, 2, 3}) void row(int n) { Probe.failFirst("row" + n, n == 2 ? 1 : 0); }
                  @TestFactory List<DynamicTest> made() { return List.of(
                      DynamicTest.dynamicTest("steady", () -> Probe.count("steady")),
                      DynamicTest.dynamicTest("shaky", () -> { if (Probe.count("shaky") == 1) throw new IllegalStateException(); })); }
                }""")
                .test(
                        "UpTest",
                        "class UpTest { @BeforeAll static void up() { Probe.failFirst(\"up\", 1); } @Test void a() {} }");
        for (String name : List.of("four", "core")) {
            project.module(name)
                    .junit4()
                    .test("RowsTest", """
                    import org.junit.runners.*;
                    @org.junit.runner.RunWith(Parameterized.class) public class RowsTest {
                      @Parameterized.Parameters(name = "#{0}, ok?") public static Object[] rows() { return new Object[] {1, 2, 3}; }
                      @Parameterized.Parameter public int n;
                      @Test public void row() { Probe.failFirst("row" + n, n == 2 ? 1 : 0); }
                    }""")
                    .test(
                            "UpTest",
                            "public class UpTest { @BeforeClass public static void up() { Probe.failFirst(\"up\", 1); } @Test public void a() {} }");
        }
        project.module("core").surefire("<parallel>classes</parallel><threadCount>2</threadCount>");
        // From Surefire 3.6 on, TestNG runs on the JUnit Platform.
        project.module("engine").property("surefire.version", "3.7.0");
        for (String name : List.of("ng", "engine")) {
            project.module(name)
                    .testng()
                    .test("RowsTest", """
                public class RowsTest {
                  @DataProvider public Object[][] rows() { return new Object[][] {{1}, {2}, {3}}; }
                  @Test(dataProvider = "rows") public void row(int n) { Probe.failFirst("row" + n, n == 2 ? 1 : 0); }
                  @Test public void first() { Probe.failFirst("first", 1); }
                  @Test(dependsOnMethods = "first") public void second() { Probe.failFirst("second", 1); }
                }""")
                    .test(
                            "UpTest",
                            "public class UpTest { @BeforeClass public void up() { Probe.failFirst(\"up\", 1); } @Test public void a() {} }");
        }

        // A set-up that fails is the run's first failure in one order, and not in the other.
        for (String order : List.of("reversealphabetical", "alphabetical")) {
            Build build = project.mvn(
                            "clean",
                            "test",
                            "-Drune.retries=2",
                            "-Dsurefire.runOrder=" + order,
                            "-Drune.retries.classifyFor=0")
                    .succeeded();

            for (String module : List.of("five", "four", "core", "ng", "engine")) {
                // TestNG's engine can't select one row.
                long otherRows = module.equals("engine") ? 2 : 1;
                assertThat(List.of("row1", "row2", "row3", "up"))
                        .as(module)
                        .map(name -> project.count(module, name))
                        .containsExactly(otherRows, 2L, otherRows, 2L);
                assertThat(build.results()).contains(module + ".UpTest#a passed");
            }
            assertThat(project.count("five", "steady")).isOne();
            assertThat(build.results())
                    .hasSize(31)
                    .contains("ng.RowsTest#second flaky", "engine.RowsTest#second flaky")
                    .filteredOn(result -> result.endsWith("flaky"))
                    .hasSize(15);
            assertThat(build.reports().cases())
                    .hasSize(31)
                    .contains("five.RowsTest#row(int)[2] flakyFailure", "five.RowsTest#made()[2] flakyError");
            assertThat(build.result("five.RowsTest#row[2]").toString())
                    .contains("\"attempts\":2", "\"flake\":\"intermittent\"");
            assertThat(build.log().contains("flaky in 2 of the last 2 runs")).isEqualTo(order.equals("alphabetical"));
            build.reports().assertValid();
        }
    }

    @Test
    @Tag("matrix")
    void surefiresRerunsGiveStocksVerdictAndNoRetryClearsAStepWithoutThoseBeforeIt() throws Exception {
        project.module("steps").jupiter().inOrder().test("StepsTest", """
                class StepsTest { static List<String> cart = new ArrayList<>();
                  @Test void a() { cart.add("tea"); } @Test void b() { assertEquals(List.of(), cart); } }""");
        project.module("undone").jupiter().inOrder().failsafe().test("StepsIT", """
                class StepsIT { static List<String> cart = new ArrayList<>();
                  @Test void a() { cart.add("tea"); } @Test void b() { assertEquals(List.of(), cart); } @Test void c() { cart.clear(); } }""");
        project.module("four")
                .junit4()
                .surefire("<reuseForks>false</reuseForks>")
                .test("StepsTest", """
                @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) public class StepsTest {
                  @BeforeClass public static void up() { System.clearProperty("cart"); }
                  @Test public void a() { System.setProperty("cart", "tea"); } @Test public void b() { assertNull(System.getProperty("cart")); } }""");
        project.module("ng").testng().test("StepsTest", """
                public class StepsTest { int cart;
                  @Test public void a() { cart++; } @Test public void b() { assertEquals(cart, 0); } }""");
        project.module("polluted")
                .junit4()
                .inOrder()
                .test("ATest", "public class ATest { @Test public void works() { " + POLLUTER + " } }")
                .test("BTest", "public class BTest { @Test public void works() { " + VICTIM + " } }")
                .test(
                        "CTest",
                        "public class CTest { @Test public void works() { System.clearProperty(\"polluted\"); } }");
        project.module("rows").jupiter().surefire("<forkCount>2</forkCount>").test("RowsTest", """
                class RowsTest { static List<UUID> ids() { return List.of(UUID.randomUUID()); }
                  @ParameterizedTest @MethodSource("ids") void random(UUID id) { Probe.failFirst("random", 1); }
                  @ParameterizedTest(name = "same") @ValueSource(ints = {1, 2}) void same(int n) { assertEquals(n, Probe.count("same" + n)); } }""");
        String[] reruns = {
            "-fae", "clean", "verify", "-Dsurefire.rerunFailingTestsCount=1", "-Dfailsafe.rerunFailingTestsCount=1"
        };
        Build stock = project.stock(reruns).failed();

        Build build = project.mvn(reruns).failed();

        assertThat(build.summary())
                .isEqualTo(stock.summary())
                .contains("undone SUCCESS", "polluted FAILURE", "rows SUCCESS");
        assertThat(build.reports().cases())
                .containsExactlyInAnyOrderElementsOf(stock.reports().cases());
        assertThat(build.result("polluted.BTest#works").toString()).contains("\"polluter\":\"polluted.ATest\"");

        assertThat(project.mvn("-fae", "clean", "verify", "-Drune.retries=2", "-Drune.retries.classifyFor=0")
                        .failed()
                        .results())
                .contains(
                        "steps.StepsTest#b failed",
                        "undone.StepsIT#b failed",
                        "four.StepsTest#b failed",
                        "ng.StepsTest#b failed",
                        "rows.RowsTest#random[1] flaky");
    }

    @Test
    void onlyASeenPassOfTheSameTestClearsAFailure() throws Exception {
        project.module("a")
                .jupiter()
                .test(
                        "DownTest",
                        "class DownTest { @AfterAll static void down() { throw new Error(); } @Test void a() {} }")
                .test("SameTest", """
                        class SameTest {
                          static List<Integer> rows() { return Probe.count("same") == 1 ? List.of(1, 2) : List.of(2, 1); }
                          @ParameterizedTest(name = "same") @MethodSource("rows") void row(int n) { assertEquals(1, n); }
                        }""")
                .test("ShuffledTest", """
                        class ShuffledTest {
                          static List<Integer> rows() { return Probe.count("shuffled") == 1 ? List.of(1, 2) : List.of(2, 1); }
                          @ParameterizedTest @MethodSource("rows") void row(int n) { assertEquals(1, n); }
                        }""")
                .testThat("SkippedTest", "Assumptions.assumeTrue(Probe.count(\"skipped\") == 1); fail();")
                .test("GoneTest", """
                        class GoneTest { @TestFactory List<DynamicTest> made() {
                          return Probe.count("gone") == 1 ? List.of(DynamicTest.dynamicTest("once", () -> fail())) : List.of(); } }""")
                .testThat("ExitTest", "Probe.count(\"exit\"); System.exit(0);");

        Build build = project.mvn("test", "-Drune.retries=3").failed();

        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "a.DownTest#a passed",
                        "a.DownTest#(set-up or tear-down) failed",
                        "a.SameTest#row[1] passed",
                        "a.SameTest#row[2] failed",
                        "a.ShuffledTest#row[1] passed",
                        "a.ShuffledTest#row[2] failed",
                        "a.SkippedTest#works failed",
                        "a.GoneTest#made[1] failed",
                        "a.ExitTest#works crashed");
        assertThat(project.count("a", "exit")).isOne();
        assertThat(project.read("a/target/surefire-reports/TEST-a.SameTest.xml"))
                .contains("<rerunFailure");
        assertThat(project.read("a/target/surefire-reports/TEST-a.DownTest.xml"))
                .contains("<rerunError");
        build.reports().assertValid();
    }

    @Test
    @Tag("matrix")
    void aPolluterIsNamedWithACommandThatShowsItAndReplaysLeaveNoTrace() throws Exception {
        project.module("a")
                .jupiter()
                .inOrder()
                .plugin(Xml.plugin(
                        "org.jacoco:jacoco-maven-plugin:0.8.14",
                        Xml.executions(Xml.execution("", "prepare-agent", "<append>false</append>"))))
                .testThat("ATest", "")
                .testThat("BTest", POLLUTER)
                .testThat("CTest", "")
                .testThat("VictimTest", VICTIM)
                .testThat("WobblyTest", "Probe.failFirst(\"wobbly\", 2);");
        project.module("four")
                .junit4()
                .inOrder()
                .test("BTest", "public class BTest { @Test public void works() { " + POLLUTER + " } }")
                .test("VictimTest", "public class VictimTest { @Test public void works() { " + VICTIM + " } }");

        Build build = project.mvn("test", "-Drune.retries=2").succeeded();

        assertThat(build.result("a.VictimTest#works").toString())
                .contains("\"flake\":\"order-dependent\",\"polluter\":\"a.BTest\"");
        assertThat(build.result("four.VictimTest#works").toString()).contains("\"polluter\":\"four.BTest\"");
        assertThat(build.result("a.WobblyTest#works").toString())
                .contains("\"flake\":\"intermittent\"")
                .doesNotContain("polluter");
        assertThat(build.reports().cases()).hasSize(7).hasSameSizeAs(build.results());
        // Each JVM that adds coverage starts with JaCoCo's header: the first, and one for each last retry.
        assertThat(new String(Files.readAllBytes(project.path("a/target/jacoco.exec")), ISO_8859_1)
                        .split("\u0001\u00c0\u00c0\u0010\u0007", -1))
                .hasSize(1 + 3);
        assertThat(project.paste(build.commandWith("a.BTest")).failed().results())
                .containsExactly("a.BTest#works passed", "a.VictimTest#works failed");
    }

    @Test
    void flakesAndQuarantinedFailuresFailTheBuildOnlyWhereAsked() throws Exception {
        String flaky = "Probe.failFirst(\"flaky\", 1);";
        project.module("strict").jupiter().property("rune.failOnFlaky", "true").testThat("ATest", flaky);
        project.module("counted")
                .jupiter()
                .surefire("<failOnFlakeCount>1</failOnFlakeCount>")
                .testThat("ATest", flaky);
        project.module("integration")
                .jupiter()
                .failsafe()
                .property("rune.failOnFlaky", "true")
                .testThat("AnIT", flaky);
        project.module("known")
                .jupiter()
                .property("rune.failOnFlaky", "true")
                .testThat("ATest", flaky)
                .testThat("BTest", "fail(\"known\");");
        project.module("repeated")
                .jupiter()
                .property("rune.repeat", "4")
                .testThat("ATest", flaky)
                .testThat("BTest", "Probe.count(\"b\");");
        project.module("broken")
                .jupiter()
                .test("ATest", "class ATest { @RepeatedTest(200) void down() { Probe.count(\"down\"); fail(); } }");
        project.write("known flakes.txt", "# Known\r\n\r\nknown.ATest\r\n  known.BTest#works  # why\r\n");

        Build build = project.mvn("-fae", "verify", "-Drune.retries=2", "-Drune.quarantine=known flakes.txt")
                .failed();

        assertThat(build.summary())
                .containsExactly(
                        "strict FAILURE",
                        "counted FAILURE",
                        "integration FAILURE",
                        "known SUCCESS",
                        "repeated FAILURE",
                        "broken FAILURE");
        assertThat(build.result("known.BTest#works").toString())
                .contains("\"status\":\"failed\"", "\"quarantined\":true");
        assertThat(build.reports().cases()).contains("known.BTest#works skipped", "repeated.ATest#works failure");
        assertThat(build.log())
                .contains(
                        "repeated.ATest#works  failed 1 of 4 runs (25%)",
                        "quarantined known  known.BTest#works", "stops retrying");
        assertThat(project.count("repeated", "b")).isEqualTo(4);
        assertThat(project.count("broken", "down")).isEqualTo(200);
    }
}
