package dev.rune.it;

import static dev.rune.it.fixture.Xml.execution;
import static dev.rune.it.fixture.Xml.executions;
import static dev.rune.it.fixture.Xml.plugin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FrameworksIT extends FixtureCase {
    @Test
    void everyFrameworkInOneReactorGetsStocksNamesAndFiles() throws Exception {
        Suites.jupiter(project.module("five9").jupiter("5.9.3"));
        Suites.jupiter(project.module("five13").jupiter("5.13.4"));
        Suites.jupiter(project.module("six").jupiter("6.1.3"));
        Suites.junit4(project.module("four").junit4());
        Suites.testngAcrossClasses(project.module("ng").testng());
        Suites.testngAcrossClasses(
                project.module("ngsuite")
                        .testng()
                        .surefire("<suiteXmlFiles><file>suite.xml</file></suiteXmlFiles>")
                        .file(
                                "suite.xml",
                                "<suite name='all'><test name='both'><packages><package name='ngsuite'/></packages></test></suite>"));
        project.module("modular")
                .jupiter()
                .file("src/main/java/module-info.java", "module modular {}")
                .testThat("ModuleTest", "assertEquals(\"modular\", getClass().getModule().getName());");
        Build stock = project.stock("clean", "test").succeeded();

        Build build = project.mvn("clean", "test").matches(stock);

        assertThat(build.reports().fileNames()).isEqualTo(stock.reports().fileNames());
        assertThat(build.results())
                .contains(
                        "six.RichTest#rows[2] passed", "four.RowsTest#row[y] passed", "ng.DependentTest#second passed");
    }

    @Test
    @Tag("matrix")
    void surefiresConfigurationKeepsItsMeaning() throws Exception {
        Suites.jupiter(project.module("phrased").jupiter().surefire("""
                <reportNameSuffix>x</reportNameSuffix><redirectTestOutputToFile>true</redirectTestOutputToFile>
                <statelessTestsetReporter implementation="org.apache.maven.plugin.surefire.extensions.junit5.JUnit5Xml30StatelessReporter">
                  <usePhrasedFileName>true</usePhrasedFileName><usePhrasedTestCaseClassName>true</usePhrasedTestCaseClassName>
                  <usePhrasedTestCaseMethodName>true</usePhrasedTestCaseMethodName>
                </statelessTestsetReporter>"""));
        // With display names as file names, stock Surefire reports a class with nested ones twice.
        project.module("phrased").testThat("OuterTest", "");
        Suites.jupiter(project.module("forks").jupiter().surefire("<forkCount>2</forkCount>"));
        Suites.junit4(project.module("fresh").junit4().surefire("<reuseForks>false</reuseForks>"));
        Suites.junit4(
                project.module("threads").junit4().surefire("<parallel>all</parallel><threadCount>2</threadCount>"));
        project.module("set")
                .jupiter()
                .property("late", "-Dlate=3")
                .surefire(
                        "<argLine>-Dline='1 1' @{late}</argLine><systemPropertyVariables><set>2</set></systemPropertyVariables>"
                                + "<environmentVariables><SET>4</SET></environmentVariables><excludedGroups>slow</excludedGroups>"
                                + "<rerunFailingTestsCount>1</rerunFailingTestsCount>")
                .test("SetTest", """
                        class SetTest {

                            @Test void sees() {
                                assertEquals("1 1234", System.getProperty("line") + System.getProperty("set") + System.getProperty("late") + System.getenv("SET"));
                            }
                            @Test @Tag("slow") void excluded() { fail(); }
                            @Test void flaky() { Probe.failFirst("flaky", 1); }
                        }""");
        Build stock = project.stock("clean", "test").succeeded();

        Build build = project.mvn("clean", "test").matches(stock);

        assertThat(build.reports().fileNames()).isEqualTo(stock.reports().fileNames());
        assertThat(build.results()).contains("set.SetTest#flaky flaky");
        assertThat(project.path("phrased/target/surefire-reports/phrased.RichTest-x-output.txt"))
                .hasContent("printed");
    }

    @Test
    void classesShareTheRootStoreAndFollowTheirOrdererAndKeepTheirOwnOutputInParallel() throws Exception {
        String ordered =
                "@Order(%d) @org.junit.jupiter.api.extension.ExtendWith(Shared.class) class %s { @Test void works() {"
                        + " assertEquals(1, Shared.built); assertEquals(%1$d, ++Shared.classes); } }";
        project.module("ordered")
                .jupiter()
                .file(
                        "src/test/resources/junit-platform.properties",
                        "junit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$OrderAnnotation")
                .test("Shared", """
                        import org.junit.jupiter.api.extension.*;
                        class Shared implements BeforeAllCallback {
                            static int built, classes;
                            public void beforeAll(ExtensionContext context) {
                                context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent("db", key -> ++built);
                            }
                        }""")
                .test("ATest", ordered.formatted(2, "ATest"))
                .test("BTest", ordered.formatted(3, "BTest"))
                .test("CTest", ordered.formatted(1, "CTest"));
        String interleaved =
                "System.out.print(\"%s1 \"); Files.createFile(Paths.get(\"target/%1$s\")); Gate.await(\"target/%s\"); System.out.print(\"%1$s2\");";
        project.module("parallel")
                .jupiter()
                .file("src/test/resources/junit-platform.properties", """
                        junit.jupiter.execution.parallel.enabled=true
                        junit.jupiter.execution.parallel.mode.classes.default=concurrent
                        junit.jupiter.execution.parallel.config.strategy=fixed
                        junit.jupiter.execution.parallel.config.fixed.parallelism=2""")
                .testThat("LeftTest", interleaved.formatted("left", "right"))
                .testThat("RightTest", interleaved.formatted("right", "left") + "fail();");

        Build build = project.mvn("test").failed();

        assertThat(build.reports().cases())
                .containsExactlyInAnyOrder(
                        "ordered.ATest#works passed",
                        "ordered.BTest#works passed",
                        "ordered.CTest#works passed",
                        "parallel.LeftTest#works passed",
                        "parallel.RightTest#works failure");
        assertThat(build.reports().outputOf("parallel.LeftTest", "works")).isEqualTo("left1 left2");
        assertThat(build.reports().outputOf("parallel.RightTest", "works")).isEqualTo("right1 right2");
    }

    @Test
    @Tag("matrix")
    void testsThatHaveNoMethodAreCounted() throws Exception {
        project.module("cucumber")
                .jupiter()
                .uses(
                        "io.cucumber:cucumber-java:7.34.8",
                        "io.cucumber:cucumber-junit-platform-engine:7.34.8",
                        "org.junit.platform:junit-platform-suite:1.14.4")
                .file(
                        "src/test/resources/cucumber/eat.feature",
                        "Feature: Eating\n Scenario: Lunch\n  Given food\n Scenario: Dinner\n  Given food\n")
                .test("Steps", "public class Steps { @io.cucumber.java.en.Given(\"food\") public void food() {} }")
                .test("FeaturesTest", """
                        import org.junit.platform.suite.api.*;
                        @Suite @IncludeEngines("cucumber") @SelectClasspathResource("cucumber/eat.feature")
                        @ConfigurationParameter(key = "cucumber.glue", value = "cucumber") class FeaturesTest {}""")
                .testThat("Member", "")
                .test(
                        "SuiteTest",
                        "import org.junit.platform.suite.api.*; @Suite @SelectClasses(Member.class) class SuiteTest {}");
        project.module("rules")
                .jupiter()
                .uses("com.tngtech.archunit:archunit-junit5:1.5.0", "net.jqwik:jqwik:1.9.3")
                .test("RulesTest", """
                        import com.tngtech.archunit.junit.*;
                        @AnalyzeClasses(packages = "rules") class RulesTest {
                            @ArchTest static final com.tngtech.archunit.lang.ArchRule TOP_LEVEL =
                                com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes().should().beTopLevelClasses();
                        }""")
                .test(
                        "LawTest",
                        "class LawTest { @net.jqwik.api.Property(tries = 3) boolean holds(@net.jqwik.api.ForAll int n) { return n == n; } }");
        project.module("spock")
                .uses("org.spockframework:spock-core:2.4-groovy-4.0")
                .plugin(plugin(
                        "org.codehaus.gmavenplus:gmavenplus-plugin:4.3.1",
                        executions(execution("", "compileTests", ""))))
                .file(
                        "src/test/groovy/SumTest.groovy",
                        "class SumTest extends spock.lang.Specification { def 'adds #n'() { expect: n + 0 == n\n where: n << [1, 2] } }");
        Build stock = project.stock("clean", "test").succeeded();

        Build build = project.mvn("clean", "test").matches(stock);

        assertThat(String.join("\n", build.results()))
                .contains("Lunch", "Dinner", "Member#works", "TOP_LEVEL", "holds", "adds 2");
    }

    @Test
    @Tag("matrix")
    void aJdk8ToolchainRunsTheTests() throws Exception {
        assumeTrue(Environment.jdk(8).isPresent(), "JDK8_HOME is not set");
        project.write(
                "toolchains.xml",
                "<toolchains><toolchain><type>jdk</type><provides><version>8</version></provides>"
                        + "<configuration><jdkHome>" + Environment.jdk(8).get()
                        + "</jdkHome></configuration></toolchain></toolchains>");
        Suites.jupiter(project.module("a")
                .jupiter()
                .property("maven.compiler.release", "8")
                .surefire("<jdkToolchain><version>8</version></jdkToolchain>"));
        Build stock = project.stock("-t", "toolchains.xml", "clean", "test").succeeded();

        Build build = project.mvn("-t", "toolchains.xml", "clean", "test", "-Drune.cache")
                .matches(stock);

        // Some builds of JDK 8 come without a release file.
        assertThat(build.log()).containsPattern("a is not cached: .*(not on JDK 8|has no release file)");
        assertThat(build.reports().property("a", "java.specification.version")).isEqualTo("1.8");
    }
}
