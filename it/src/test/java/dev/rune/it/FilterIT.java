package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FilterIT extends FixtureCase {
    @Test
    @Tag("matrix")
    void aListingRunsNothingAndItsNamesSelectExactly() throws Exception {
        String fixture = "static void up() { Probe.count(\"fixture\"); }";
        Suites.jupiter(project.module("five").jupiter().surefire("<excludedGroups>slow</excludedGroups>"));
        project.module("five")
                .test(
                        "TaggedTest",
                        "class TaggedTest { @BeforeAll " + fixture
                                + " @Test @Tag(\"slow\") void slow() {} @Test void row() {} @Test void rowAfterRow() {} }")
                .test(
                        "EachTest",
                        "@ParameterizedClass @ValueSource(ints = {1, 2}) class EachTest { @Parameter int n; @Test void one() {} @Test void other() {} }");
        Suites.junit4(project.module("four").junit4().surefire("<reuseForks>false</reuseForks>"));
        Suites.testng(project.module("ng").testng());
        project.module("ng").test("SuiteTest", "public class SuiteTest { @BeforeSuite public " + fixture + " }");

        Build list = project.mvn("-q", "rune:list").succeeded();

        assertThat(list.printed())
                .containsExactly(
                        "five.EachTest#one",
                        "five.EachTest#other",
                        "five.OffTest#one",
                        "five.OffTest#two",
                        "five.OuterTest#outer",
                        "five.OuterTest$Inner#inner",
                        "five.RichTest#assumed",
                        "five.RichTest#disabled",
                        "five.RichTest#made",
                        "five.RichTest#plain",
                        "five.RichTest#repeated",
                        "five.RichTest#rows",
                        "five.TaggedTest#row",
                        "five.TaggedTest#rowAfterRow",
                        "four.OldTest#assumed",
                        "four.OldTest#ignored",
                        "four.OldTest#plain",
                        "four.RowsTest#row[x]",
                        "four.RowsTest#row[y]",
                        "ng.FirstTest#first",
                        "ng.FirstTest#row");
        assertThat(list.reports().fileNames()).isEmpty();
        assertThat(project.count("five", "fixture") + project.count("ng", "fixture"))
                .isZero();

        assertThat(filtered("#row"))
                .containsExactlyInAnyOrder(
                        "five.RichTest#rows[1]",
                        "five.RichTest#rows[2]",
                        "five.TaggedTest#row",
                        "five.TaggedTest#rowAfterRow",
                        "four.RowsTest#row[x]",
                        "four.RowsTest#row[y]",
                        "ng.FirstTest#row[1]",
                        "ng.FirstTest#row[2]");
        assertThat(project.count("ng", "fixture")).isEqualTo(1);
        assertThat(filtered("five.TaggedTest#row", "-Drune.exact")).containsExactly("five.TaggedTest#row");
        assertThat(filtered("four.RowsTest#row[y]", "-Drune.exact")).containsExactly("four.RowsTest#row[y]");
        assertThat(filtered("[2]", "-Drune.repeat=2"))
                .containsExactlyInAnyOrder(
                        "five.RichTest#rows[2]",
                        "five.RichTest#repeated[2]",
                        "five.EachTest#one[2]",
                        "five.EachTest#other[2]",
                        "ng.FirstTest#row[2]");
        assertThat(filtered("five.EachTest#other", "-Drune.exact"))
                .containsExactly("five.EachTest#other[1]", "five.EachTest#other[2]");
        assertThat(
                        filtered(
                                "#rows,EachTest,TaggedTest,RowsTest,FirstTest,!#rows[1],!#one[2],!AfterRow,!#row[x],!ng.FirstTest#row[1]"))
                .containsExactlyInAnyOrder(
                        "five.RichTest#rows[2]",
                        "five.EachTest#one[1]",
                        "five.EachTest#other[1]",
                        "five.EachTest#other[2]",
                        "five.TaggedTest#row",
                        "four.RowsTest#row[y]",
                        "ng.FirstTest#first",
                        "ng.FirstTest#row[2]");
        assertThat(project.mvn("test", "-Drune.filter=#rows[1],#rows[3],FirstTest#row[1],FirstTest#row[9]")
                        .failed()
                        .log())
                .contains("No test matches '#rows[3]'", "No test matches 'FirstTest#row[9]'")
                .doesNotContain("No test matches '#rows[1]'", "No test matches 'FirstTest#row[1]'");
    }

    @Test
    @Tag("matrix")
    void aFilterRunsNestedClassesOnceNarrowsFailuresAndMustMatch() throws Exception {
        project.module("a")
                .jupiter()
                .failsafe()
                .property("failIfNoTests", "true")
                .testThat("JarIT", "")
                .surefire("<excludes><exclude>Nothing</exclude></excludes>")
                .test(
                        "TestOuter",
                        "class TestOuter { @Test void outer() { fail(); } @Nested class Inner { @Test void inner() { Probe.count(\"inner\"); } } }")
                .test("MadeTest", """
                        class MadeTest { @TestFactory List<DynamicNode> made() { return List.of(DynamicTest.dynamicTest("a", () -> fail()),
                            DynamicContainer.dynamicContainer("b", List.of(DynamicTest.dynamicTest("c", () -> {}), DynamicTest.dynamicTest("d", () -> fail())))); } }""");
        project.module("b").jupiter().testThat("OtherTest", "");
        assertThat(project.mvn("verify", "-Drune.noRun").succeeded().results()).isEmpty();
        assertThat(project.path("a/target/test-classes/a/MadeTest.class")).exists();

        assertThat(project.mvn("test", "-Drune.filter=a.").failed().results()).hasSize(5);
        assertThat(project.mvn("verify", "-Drune.filter=Outer$Inner")
                        .succeeded()
                        .results())
                .containsExactly("a.TestOuter$Inner#inner passed");
        assertThat(project.count("a", "inner")).isEqualTo(2);
        assertThat(project.mvn("test", "-Drune.failed", "-Drune.filter=#made[2]")
                        .failed()
                        .results())
                .containsExactly("a.MadeTest#made[2][2] failed");

        assertThat(project.mvn("test", "-Drune.filter=OtherTest#wroks").failed().log())
                .contains("No test matches 'OtherTest#wroks' (rune.filter). The nearest names: b.OtherTest#works.")
                .doesNotContain("to test JVMs");
        assertThat(project.mvn("test", "-Drune.filter=#made[3]").failed().log()).contains("No test matches '#made[3]'");
    }

    @Test
    @Tag("matrix")
    void classesThatNeverRunAreNamedWithTheCause() throws Exception {
        project.module("a")
                .jupiter()
                .uses("org.junit.platform:junit-platform-suite:1.14.4", "org.testng:testng:7.12.0")
                .surefire("<excludes><exclude>**/Broken*</exclude><exclude>**/Private*$*</exclude></excludes>")
                .testThat("PriceChecks", "")
                .testThat("BrokenTest", "")
                .testThat("ServerIT", "")
                .testThat("Member", "")
                .testThat("Sample", "")
                .test(
                        "AllTests",
                        "@org.junit.platform.suite.api.Suite @org.junit.platform.suite.api.SelectClasses(Member.class) class AllTests {}")
                .test("Base", "abstract class Base { @Test void inherited() {} }")
                .test("Heir", "class Heir extends Base {}")
                .test("NgTest", "public class NgTest { @org.testng.annotations.Test public void works() {} }")
                .test("PrivateTest", "class PrivateTest { @Test private void hidden() {} }")
                .test(
                        "GoodTest",
                        "class GoodTest extends Base { Object sample = Sample.class; class Inner { @Test void lost() {} } }");

        project.module("old").jupiter().property("surefire.version", "2.12.4").testThat("LostTest", "fail();");

        Build build = project.mvn("test").succeeded();

        assertThat(build.log()
                        .lines()
                        .filter(line -> line.contains("never run"))
                        .map(line -> line.replaceFirst(".* (a|old)  ", "").replaceFirst("\\. .*", "")))
                .containsExactly(
                        "a.GoodTest$Inner has JUnit Jupiter tests that never run: it is an inner class without @Nested",
                        "a.Heir has JUnit Jupiter tests that never run: no include pattern takes its name",
                        "a.NgTest has TestNG tests that never run: no engine of this module takes them",
                        "a.PriceChecks has JUnit Jupiter tests that never run: no include pattern takes its name",
                        "a.PrivateTest has JUnit Jupiter tests that never run: its engine finds no test in it",
                        "old.LostTest has JUnit Jupiter tests that never run: no engine of this module takes them");
    }

    @Test
    void aFilterHidesNoBrokenClassAndAListingForgetsNoBrokenModule() throws Exception {
        project.module("a")
                .junit4()
                .test("GoodTest", "public class GoodTest { @Test public void adds() {} }")
                .test(
                        "BrokenTest",
                        "public class BrokenTest { @Rule public String rule; @Test public void adds() {} }");
        project.module("b").jupiter().testThat("BTest", "nonsense");

        assertThat(project.mvn("test", "-fae", "-Drune.filter=#adds").failed().results())
                .containsExactlyInAnyOrder("a.GoodTest#adds passed", "a.BrokenTest#initializationError failed");

        project.module("b").testThat("BTest", "");
        project.mvn("rune:list", "-Drune.failed").succeeded();
        assertThat(project.mvn("test", "-fae", "-Drune.failed").failed().results())
                .contains("b.BTest#works passed");
    }

    @Test
    void aReleaseLeavesNoTestOutAndAListingNeverRunsAsStock() throws Exception {
        project.withoutExtension().withSample("shop");
        for (String module : List.of("", "/money", "/cart", "/billing")) {
            project.write(
                    "shop" + module + "/pom.xml",
                    project.read("shop" + module + "/pom.xml").replace("-SNAPSHOT", ""));
        }

        assertThat(project.mvn("-f", "shop", "deploy", "-Drune.shard=1/2")
                        .failed()
                        .log())
                .contains("rune.shard leaves tests out");
        assertThat(project.mvn("-f", "shop", "rune:list", "-Drune.skip")
                        .failed()
                        .log())
                .contains("rune:list needs Rune");
    }

    private List<String> filtered(String filter, String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("test", "-Drune.filter=" + filter));
        arguments.addAll(List.of(options));
        return project.mvn(arguments.toArray(String[]::new)).succeeded().results().stream()
                .map(result -> result.replace(" passed", ""))
                .toList();
    }
}
