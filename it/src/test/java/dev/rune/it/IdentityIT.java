package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("matrix")
class IdentityIT extends FixtureCase {
    private static final String ENDS_FIRST_JVM = "if (Probe.count(getClass().getName()) == 1) System.exit(3);";

    @Test
    void eventsQuarantineCommandsAndRuneFailedMeanTheSameTest() throws Exception {
        project.module("five")
                .jupiter()
                .failsafe()
                .test("Contract", "abstract class Contract { @Nested class Empty { @Test void holds() { fail(); } } }")
                .test("KnownIT", "class KnownIT extends Contract {}")
                .test("BrokenIT", "class BrokenIT extends Contract {}")
                .test(
                        "AbsentTest",
                        "class AbsentTest { @BeforeAll static void up() { Assumptions.abort(); } @Test void a() {} }");
        project.module("four")
                .junit4()
                .surefire("<reuseForks>false</reuseForks>")
                .test("Sentences", """
                        public class Sentences extends org.junit.runners.BlockJUnit4ClassRunner {
                          public Sentences(Class<?> type) throws Exception { super(type); }
                          @Override protected String testName(org.junit.runners.model.FrameworkMethod method) {
                            return method.getName().replace("Empty", "(empty), it's [zero]"); } }""")
                .test("CartTest", """
                        @org.junit.runner.RunWith(Sentences.class) public class CartTest {
                          @Test public void total() {} @Test public void totalEmpty() { fail(); } }""");
        project.module("ng")
                .testng()
                .surefire("<forkCount>2</forkCount>")
                .test(
                        "Made",
                        "public class Made { int n; Made(int n) { this.n = n; } @Test public void works() { assertEquals(n, 1); } }")
                .test(
                        "FactoryTest",
                        "public class FactoryTest { @Factory public Object[] all() { return new Object[] {new Made(1), new Made(2)}; } }")
                .test(
                        "Again",
                        "public class Again implements org.testng.IRetryAnalyzer { int n; public boolean retry(org.testng.ITestResult r) { return n++ < 1; } }")
                .test(
                        "OwnTest",
                        "public class OwnTest { @Test(retryAnalyzer = Again.class) public void wobbly() { Probe.failFirst(\"own\", 1); } }");
        project.module("unforked")
                .junit4()
                .surefire("<forkCount>0</forkCount>")
                .test(
                        "UpTest",
                        "public class UpTest { @BeforeClass public static void up() { fail(); } @Test public void a() {} }");
        project.module("pair").jupiter("6.1.3");
        project.module("data").testng();
        project.module("numbered").junit4();
        rows("\"good\", \"bad\"");
        project.write("flaky.txt", "five.KnownIT\nfour.CartTest#total\nfour.CartTest#gone\n");

        Build build =
                project.mvn("-fae", "verify", "-Drune.quarantine=flaky.txt").failed();

        assertThat(build.summary()).allMatch(module -> module.endsWith("FAILURE"));
        assertThat(build.results())
                .contains("five.AbsentTest#a skipped")
                .filteredOn(result -> result.startsWith("ng."))
                .containsExactlyInAnyOrder("ng.Made#works passed", "ng.Made#works failed", "ng.OwnTest#wobbly passed");
        assertThat(build.result("five.KnownIT$Empty#holds").has("quarantined")).isTrue();
        assertThat(build.log()).containsOnlyOnce("(rune.quarantine)").contains("the name four.CartTest#gone");
        assertThat(rerun(build, "BrokenIT")).containsExactly("five.BrokenIT$Empty#holds failed");
        assertThat(rerun(build, "CartTest")).containsExactly("four.CartTest#total(empty), it's [zero] failed");
        assertThat(rerun(build, "ng.Made")).containsExactlyInAnyOrder("ng.Made#works passed", "ng.Made#works failed");

        assertThat(rerun(build, "pair.RowsTest")).containsExactly("pair.RowsTest#row[2] failed");
        rows("\"new\", \"good\", \"bad\"");
        assertThat(rerun(build, "data.RowsTest")).containsExactly("data.RowsTest#row[bad] failed");
        assertThat(rerun(build, "pair.RowsTest")).contains("pair.RowsTest#row[3] failed");
        assertThat(rerun(build, "numbered.RowsTest"))
                .contains("numbered.RowsTest#row[2] failed")
                .noneMatch(result -> result.contains("#other"));
        assertThat(project.mvn("-fae", "verify", "-Drune.failed").failed().results())
                .contains(
                        "five.BrokenIT$Empty#holds failed",
                        "four.CartTest#total(empty), it's [zero] failed",
                        "ng.Made#works failed",
                        "pair.RowsTest#row[3] failed",
                        "data.RowsTest#row[bad] failed")
                .doesNotContain("five.KnownIT$Empty#holds failed", "four.CartTest#total passed");

        project.module("unforked").test("UpTest", "public class UpTest {}");
        assertThat(project.paste(build.commandWith("UpTest")).failed().log()).contains("No test has the whole name");
        project.module("pair").property("skipTests", "true");
        project.writePoms();
        assertThat(project.paste(build.commandWith("pair.RowsTest")).failed().log())
                .contains("No test has the whole name");
    }

    @Test
    void aLostJvmLosesNoInstanceOrRowWithoutSayingSo() throws Exception {
        project.module("five")
                .jupiter()
                .test(
                        "EachTest",
                        "@ParameterizedClass @ValueSource(ints = {1, 2, 3}) class EachTest { @Parameter int n;"
                                + " @Nested class In { @Test void works() { " + ENDS_FIRST_JVM + " } } }")
                .test("MovingTest", """
                        class MovingTest { static List<Integer> rows() { return Probe.count("rows") == 1 ? List.of(1, 2, 3) : List.of(3, 2, 1); }
                          @ParameterizedTest @MethodSource("rows") void row(int n) { %s } }""".formatted(ENDS_FIRST_JVM));
        project.module("ng").testng().test("MadeTest", """
                public class MadeTest { @Factory(dataProvider = "rows") public MadeTest(int n) {}
                  @DataProvider public static Object[][] rows() { return new Object[][] {{1}, {2}, {3}}; }
                  @Test public void works() { %s } }""".formatted(ENDS_FIRST_JVM));
        project.module("engine").testng().property("surefire.version", "3.7.0").test("RowsTest", """
                public class RowsTest { @DataProvider public Object[][] rows() { return new Object[][] {{1}, {2}}; }
                  @Test(dataProvider = "rows") public void row(int n) { %s } }""".formatted(
                        ENDS_FIRST_JVM));

        assertThat(project.mvn("-fae", "test").failed().results())
                .containsExactlyInAnyOrder(
                        "five.EachTest$In#works[1] crashed",
                        "five.EachTest$In#works[2] passed",
                        "five.EachTest$In#works[3] passed",
                        "five.MovingTest#row[1] crashed",
                        "five.MovingTest#row[2] passed",
                        "five.MovingTest#row[3] passed",
                        "five.MovingTest#row not-run",
                        "ng.MadeTest#works crashed",
                        "ng.MadeTest#works passed",
                        "ng.MadeTest#works passed",
                        "engine.RowsTest#row(int)[0] crashed",
                        "engine.RowsTest#row not-run");
    }

    private List<String> rerun(Build build, String name) throws Exception {
        return project.paste(build.commandWith(name)).failed().results();
    }

    private void rows(String values) {
        project.module("numbered").test("RowsTest", """
                @org.junit.runner.RunWith(org.junit.runners.Parameterized.class) public class RowsTest {
                  @org.junit.runners.Parameterized.Parameters public static Object[] rows() { return new Object[] {%s}; }
                  @org.junit.runners.Parameterized.Parameter public String s;
                  @Test public void other() {} @Test public void row() { assertNotEquals("bad", s); } }""".formatted(values));
        project.module("pair").test("RowsTest", """
                class RowsTest { @ParameterizedTest @ValueSource(strings = {%s}) void row(String s) { assertNotEquals("bad", s); } }""".formatted(values));
        project.module("data").test("RowsTest", """
                public class RowsTest { @DataProvider public Object[] rows() { return new Object[] {%s}; }
                  @Test(dataProvider = "rows") public void row(String s) { assertNotEquals(s, "bad"); } }""".formatted(values));
    }
}
