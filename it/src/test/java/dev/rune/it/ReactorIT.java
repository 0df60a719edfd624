package dev.rune.it;

import static dev.rune.it.fixture.Xml.dependency;
import static dev.rune.it.fixture.Xml.execution;
import static dev.rune.it.fixture.Xml.executions;
import static dev.rune.it.fixture.Xml.plugin;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.Xml;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReactorIT extends FixtureCase {
    @Test
    @Tag("matrix")
    void downstreamGetsTheShadedJarTheTestJarAndTheWarsLibrariesOfThisBuild() throws Exception {
        project.module("lib")
                .jupiter()
                .main("Age", "public class Age { public static String get() { return \"old\"; } }")
                .test("Helper", "public class Helper { public static String get() { return \"old\"; } }")
                .plugin(plugin("maven-jar-plugin:3.4.2", executions(execution("", "test-jar", ""))));
        project.module("shaded")
                .jupiter()
                .dependsOn("lib")
                .testThat("ShadedTest", "assertEquals(\"new\", lib.Age.get());")
                .plugin(plugin(
                        "maven-shade-plugin:3.6.2",
                        executions(execution(
                                "",
                                "shade",
                                "<createDependencyReducedPom>false"
                                        + "</createDependencyReducedPom><relocations><relocation><pattern>lib</pattern><shadedPattern>moved"
                                        + "</shadedPattern></relocation></relocations>"))));
        project.module("web")
                .jupiter()
                .packaging("war")
                .dependsOn("shaded")
                .file("src/main/webapp/WEB-INF/web.xml", "<web-app/>")
                .dependency(dependency(project.coordinates("lib"), "<type>test-jar</type><scope>test</scope>"))
                .testThat("WebTest", "assertEquals(\"newnew\", moved.Age.get() + lib.Helper.get());");
        project.stock("install", "-DskipTests").succeeded();
        project.module("lib")
                .main("Age", "public class Age { public static String get() { return \"new\"; } }")
                .test("Helper", "public class Helper { public static String get() { return \"new\"; } }")
                .testThat("LibTest", "");
        Build stock = project.stock("clean", "package").succeeded();

        Build build = project.mvn("clean", "package").matches(stock);

        assertThat(build.archives().keySet())
                .anyMatch(name -> name.matches("web/target/web.war!.*shaded.*!moved/Age.class"));
    }

    @Test
    @Tag("matrix")
    void aggregatorsForkedLifecyclesAndPluginsOfTheReactorRunAsStock() throws Exception {
        String mojo =
                "<mojo><goal>%s</goal><implementation>tool.Collect</implementation><instantiationStrategy>per-lookup"
                        + "</instantiationStrategy>%s<parameters><parameter><name>basedir</name><type>java.io.File</type></parameter>"
                        + "</parameters><configuration><basedir default-value='${basedir}'/></configuration></mojo>";
        String[] tool = project.coordinates("tool").split(":");
        project.module("tool")
                .jupiter()
                .testThat("ToolTest", "")
                .dependency(dependency("org.apache.maven:maven-plugin-api:3.8.7", "<scope>provided</scope>"))
                .main("Collect", """
                        public class Collect extends org.apache.maven.plugin.AbstractMojo {
                            java.io.File basedir;
                            public void execute() {
                                getLog().info("collected in " + basedir.getName() + ": "
                                    + new java.io.File(basedir, "../a/target/surefire-reports/TEST-a.ATest.xml").exists());
                            }
                        }""")
                .file(
                        "src/main/resources/META-INF/maven/plugin.xml",
                        "<plugin><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>"
                                        .formatted((Object[]) tool)
                                + "<goalPrefix>tool</goalPrefix><mojos>"
                                + mojo.formatted("all", "<aggregator>true</aggregator>")
                                + mojo.formatted("fork", "<executePhase>test-compile</executePhase>")
                                + "</mojos></plugin>");
        project.module("a")
                .jupiter()
                .testThat("ATest", "")
                .plugin(plugin("maven-source-plugin:3.3.1", executions(execution("", "jar", ""))))
                .plugin(plugin(project.coordinates("tool"), executions(execution("package", "fork", ""))));
        project.module("b").plugin(plugin(project.coordinates("tool"), executions(execution("validate", "all", ""))));
        Build stock = project.stock("clean", "package").succeeded();

        Build build = project.mvn("clean", "package").matches(stock);

        assertThat(build.log()).contains("collected in a: true", "collected in b: true");
        assertThat(build.archives()).containsKey("a/target/a-sources.jar!a/Main.java");
    }

    @Test
    void runesFilesSurviveAnAggregatorThatIsCleanedLast() throws Exception {
        project.module("a").jupiter().testThat("ATest", "");
        project.write("aggregator.xml", """
                <project><modelVersion>4.0.0</modelVersion><groupId>x</groupId><artifactId>all</artifactId><version>1</version>
                <packaging>pom</packaging><modules><module>a</module></modules><build><plugins>%s</plugins></build></project>
                """.formatted(plugin("maven-clean-plugin:3.5.0")));

        Build build = project.mvn(
                "-f",
                "aggregator.xml",
                "clean",
                "rune:test",
                "-Drune.json=target/run.json",
                "-Drune.junit=target/all.xml");

        assertThat(build.succeeded().log()).containsSubsequence("ok      a", "clean (default-clean) @ all");
        assertThat(Build.parseEvents(Files.readString(project.path("target/run.json"))))
                .extracting(event -> event.get("type").getAsString())
                .containsExactly("run-started", "test-started", "test-finished", "test-suite-finished", "run-finished");
        assertThat(project.path("target/all.xml")).content().contains("<testcase name=\"works\" classname=\"a.ATest\"");
    }

    @Test
    @Tag("matrix")
    void theSecondMavenOfAReleaseRunsEveryTest() throws Exception {
        project.module("a").jupiter().testThat("ATest", "");
        project.module("b").jupiter().dependsOn("a").testThat("BTest", "fail(\"not fit for release\");");
        project.rootExtras("<scm><developerConnection>scm:git:file:///unused</developerConnection></scm>")
                .rootPlugins(plugin("maven-release-plugin:3.3.1"));
        project.run(List.of("git", "init")).succeeded();

        Build build = project.mvn("release:prepare", "-DdryRun").failed();

        assertThat(build.results()).containsExactly("a.ATest#works passed", "b.BTest#works failed");
        assertThat(build.log()).contains("not fit for release");
    }

    @Test
    void integrationTestsRunBetweenTheirGoalsOnThePackagedJar() throws Exception {
        project.module("a")
                .jupiter()
                .failsafe()
                .plugin(Xml.antPlugin(
                        Xml.ant("pre-integration-test", "<touch file='target/server'/>"),
                        Xml.ant("post-integration-test", "<delete file='target/server'/>")))
                .testThat("JarIT", """
                        assertTrue(Files.exists(Paths.get("target/server")));
                        Process jar = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-cp", "target/a.jar", "a.Main").start();
                        assertEquals("a", new String(jar.getInputStream().readAllBytes()));""");
        project.module("b")
                .jupiter()
                .failsafe()
                .testThat("FailingIT", "Gate.await(\"../c/target/classes/c/Main.class\"); fail();");
        project.module("c").dependsOn("b");

        Build build = project.mvn("install").failed();

        assertThat(build.results()).containsExactly("a.JarIT#works passed", "b.FailingIT#works failed");
        assertThat(build.reports().fileNames()).contains("a/target/failsafe-reports/TEST-a.JarIT.xml");
        assertThat(build.log()).containsPattern("Failed to execute goal \\S+failsafe\\S+:verify .* on project b");
        assertThat(project.path("a/target/server")).doesNotExist();
        assertThat(project.installed()).containsExactly("a");
    }

    @Test
    void nothingOutlivesABuildInAJvmThatRunsTwo() throws Exception {
        project.module("a").jupiter().testThat("ATest", "");
        project.write("Twice.java", """
                import java.io.*;
                import java.net.*;
                class Twice {
                    public static void main(String[] args) throws Exception {
                        URL[] jars = new URL[args.length - 1];
                        for (int i = 1; i < args.length; i++) jars[i - 1] = new File(args[i]).toURI().toURL();
                        ClassLoader maven = new URLClassLoader(jars);
                        Thread.currentThread().setContextClassLoader(maven);
                        Class<?> cli = maven.loadClass("org.apache.maven.cli.MavenCli");
                        var build = cli.getMethod("doMain", String[].class, String.class, PrintStream.class, PrintStream.class);
                        for (String skip : new String[] {"true", "false"}) {
                            String[] options = {"-B", args[0], "-DskipTests=" + skip, "test"};
                            System.out.println("exit " + build.invoke(cli.getConstructor().newInstance(), options, ".", null, null));
                        }
                        for (Thread thread : Thread.getAllStackTraces().keySet()) {
                            thread.join(thread.getName().startsWith("rune") ? 10_000 : 1);
                            if (thread.isAlive()) System.out.println("alive " + thread.getName());
                        }
                        System.out.println("left " + java.util.List.of(new File("tmp").list((f, name) -> name.startsWith("rune"))));
                    }
                }""");
        project.write("tmp/keep", "");
        project.writePoms();
        // As in a daemon, both builds share one copy of Rune's classes.
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Environment.MAVEN + "/boot/*",
                "-Dmaven.home=" + Environment.MAVEN,
                "-Djava.io.tmpdir=" + project.path("tmp"),
                "-Dmaven.multiModuleProjectDirectory=" + project.path(""),
                "Twice.java",
                "-Dmaven.repo.local=" + Environment.REPOSITORY,
                Environment.installed("rune-maven-plugin", ".jar").toString(),
                Environment.installed("rune-surefire-provider", ".jar").toString(),
                Path.of(JsonObject.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toURI())
                        .toString()));
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Environment.MAVEN.resolve("lib"), "*.jar")) {
            jars.forEach(jar -> command.add(jar.toString()));
        }

        assertThat(project.run(command).succeeded().log())
                .containsSubsequence("exit 0", "exit 0", "alive main", "left []")
                .containsSubsequence("Tests are skipped", "Tests: 1 passed")
                .doesNotContain("alive rune", "Maven's JVM");
    }
}
