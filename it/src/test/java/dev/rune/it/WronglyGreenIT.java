package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Xml;
import java.util.List;
import org.junit.jupiter.api.Test;

class WronglyGreenIT extends FixtureCase {
    @Test
    void whateverThrowsOutsideATestOrWhileItIsDescribedIsRedAndInTheXml() throws Exception {
        project.module("five")
                .jupiter()
                .test(
                        "SetUpTest",
                        "class SetUpTest { @BeforeAll static void up() { throw new Error(\"no db\"); } @Test void a() {} }")
                .test(
                        "TearDownTest",
                        "class TearDownTest { @AfterAll static void down() { throw new Error(); } @Test void a() {} }")
                .test("StaticTest", "class StaticTest { static int n = Integer.parseInt(\"x\"); @Test void a() {} }")
                .test(
                        "SourceTest",
                        "class SourceTest { static int[] rows() { throw new Error(); }"
                                + " @ParameterizedTest @MethodSource(\"rows\") void a(int row) {} }")
                .test("FactoryTest", "class FactoryTest { @TestFactory List<DynamicTest> a() { throw new Error(); } }")
                .testThat(
                        "MessageTest",
                        "throw new RuntimeException() { public String getMessage() { throw new Error(); } };");
        project.module("four")
                .junit4()
                .test(
                        "SetUpTest",
                        "public class SetUpTest { @BeforeClass public static void up() { throw new Error(); } @Test public void a() {} }")
                .test(
                        "MessageTest",
                        "public class MessageTest { @Test public void a() {"
                                + " throw new RuntimeException() { public String getMessage() { throw new IllegalStateException(); } }; } }");
        project.module("ng")
                .testng()
                .test(
                        "SetUpTest",
                        "public class SetUpTest { @BeforeClass public void up() { throw new Error(); } @Test public void a() {} }");
        project.module("engine")
                .jupiter()
                .file("src/test/resources/META-INF/services/org.junit.platform.engine.TestEngine", "engine.MuteTest")
                .test("MuteTest", """
                        import org.junit.platform.engine.*;
                        import org.junit.platform.engine.support.descriptor.*;
                        public class MuteTest implements TestEngine {
                            public String getId() { return "mute"; }
                            public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
                                EngineDescriptor root = new EngineDescriptor(id, "mute");
                                for (String name : List.of("noException", "dropped")) {
                                    root.addChild(new AbstractTestDescriptor(id.append("test", name), name) { public Type getType() { return Type.TEST; } });
                                }
                                return root;
                            }
                            public void execute(ExecutionRequest request) {
                                EngineExecutionListener listener = request.getEngineExecutionListener();
                                TestDescriptor root = request.getRootTestDescriptor(), first = root.getChildren().iterator().next();
                                listener.executionStarted(root);
                                listener.executionStarted(first);
                                listener.executionFinished(first, TestExecutionResult.failed(null));
                                listener.executionFinished(root, TestExecutionResult.successful());
                            }
                        }""");

        Build build = project.mvn("-fae", "test").failed();

        assertThat(build.summary()).containsExactly("five FAILURE", "four FAILURE", "ng FAILURE", "engine FAILURE");
        List<String> red = build.reports().cases().stream()
                .filter(test -> test.matches(".* (error|failure)"))
                .toList();
        assertThat(red)
                .extracting(test -> test.substring(0, test.indexOf('#')))
                .contains(
                        "five.SetUpTest",
                        "five.TearDownTest",
                        "five.StaticTest",
                        "five.SourceTest",
                        "five.FactoryTest",
                        "five.MessageTest",
                        "four.SetUpTest",
                        "four.MessageTest",
                        "ng.SetUpTest");
        assertThat(red).anyMatch(test -> test.contains("noException")).anyMatch(test -> test.contains("dropped"));
        assertThat(build.log()).contains("five.SetUpTest (set-up or tear-down)  Error: no db");
        build.reports().assertValid();
    }

    @Test
    void aLostJvmOrReportIsRedEvenWhereFailuresAreIgnored() throws Exception {
        project.module("ignored").jupiter().testThat("FailingTest", "fail();");
        project.module("exit")
                .jupiter()
                .test(
                        "ExitTest",
                        "@TestMethodOrder(MethodOrderer.MethodName.class) class ExitTest { @Test void a() {} @Test void b() { System.exit(0); } }");
        project.module("killed").junit4().test("KillTest", """
                public class KillTest { @Test public void killed() throws Exception {
                    new ProcessBuilder("sh", "-c", "kill -9 " + ProcessHandle.current().pid()).start().waitFor();
                    Thread.currentThread().join();
                } }""");
        project.module("setup")
                .jupiter()
                .test("UpTest", "class UpTest { @BeforeAll static void up() { System.exit(0); } @Test void a() {} }");
        project.module("nostart")
                .jupiter()
                .property("surefire.version", "2.22.2")
                .surefire("<argLine>-Xnonsense</argLine>")
                .testThat("ATest", "");
        project.module("report")
                .jupiter()
                .testThat(
                        "ATest",
                        "Files.createDirectories(Paths.get(\"target/surefire-reports/TEST-report.ATest.xml/x\"));");
        project.module("integration")
                .jupiter()
                .failsafe()
                .testThat("ExitIT", "System.exit(0);")
                .plugin(Xml.antPlugin(Xml.ant("post-integration-test", "<touch file='target/stopped'/>")));

        Build build =
                project.mvn("-fae", "-Dmaven.test.failure.ignore", "install").failed();

        assertThat(project.installed()).containsExactly("ignored");
        assertThat(build.summary()).filteredOn(line -> line.endsWith("FAILURE")).hasSize(6);
        assertThat(build.results())
                .contains(
                        "exit.ExitTest#a passed",
                        "exit.ExitTest#b crashed",
                        "killed.KillTest#killed crashed",
                        "setup.UpTest#(set-up or tear-down) crashed",
                        "integration.ExitIT#works crashed");
        assertThat(build.reports().cases()).contains("exit.ExitTest#a passed", "exit.ExitTest#b error");
        assertThat(build.log())
                .contains(
                        "while running exit.ExitTest#b",
                        "with exit code 137 while running killed.KillTest#killed",
                        "-Xnonsense",
                        "Cannot write the report "
                                + project.path("report/target/surefire-reports/TEST-report.ATest.xml"));
        assertThat(project.path("integration/target/stopped")).exists();
    }

    @Test
    void nestedClassesRunOnceUnderDtest() throws Exception {
        project.module("a").jupiter().testThat("OtherTest", "fail();").test("OuterTest", """
                class OuterTest {
                    @Test void outer() throws Exception { Files.createFile(Paths.get("target/outer")); }
                    @Nested class Inner { @Test void inner() throws Exception { Files.createFile(Paths.get("target/inner")); } }
                }""");

        Build build =
                project.mvn("test", "-Dtest=OuterTest*", "-DfailIfNoTests").succeeded();

        assertThat(build.results())
                .containsExactlyInAnyOrder("a.OuterTest#outer passed", "a.OuterTest$Inner#inner passed");
        assertThat(build.reports().cases()).hasSize(2);
        assertThat(project.mvn("test", "-Dgroups=absent", "-DfailIfNoTests")
                        .failed()
                        .log())
                .contains("No tests were executed");
    }

    @Test
    void aMergedReportThatCannotBeWrittenStopsTheBuildBeforeItStarts() throws Exception {
        project.module("a").jupiter().testThat("ATest", "");

        Build build = project.mvn("install", "-Drune.junit=pom.xml/all.xml").failed();

        assertThat(build.log()).contains("Cannot write the report " + project.path("pom.xml/all.xml"));
        assertThat(project.path("a/target")).doesNotExist();
    }
}
