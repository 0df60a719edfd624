package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TwoBuildsIT extends FixtureCase {
    /** Builds again in the same container, so that later builds have the first one's classes and components. */
    private static final String AGAIN = """
            import java.nio.file.*;
            import java.util.*;
            import org.apache.maven.Maven;
            import org.apache.maven.eventspy.*;
            import org.apache.maven.execution.*;
            import org.codehaus.plexus.PlexusContainer;

            public class Again extends org.apache.maven.cli.MavenCli {
                public static void main(String[] arguments) {
                    System.exit(new Again().doMain(arguments, System.getProperty("user.dir"), null, null));
                }

                static String state() {
                    return List.of(System.out, System.err, Thread.currentThread().getContextClassLoader()).toString();
                }

                static MavenExecutionRequest copy(MavenExecutionRequest first) {
                    var copy = DefaultMavenExecutionRequest.copy(first).setBuilderId(first.getBuilderId());
                    copy.setMultiModuleProjectDirectory(first.getMultiModuleProjectDirectory());
                    return copy.setStartTime(new Date());
                }

                protected void customizeContainer(PlexusContainer container) {
                    container.addComponent(new AbstractEventSpy() {
                        MavenExecutionRequest next;
                        String before;

                        public void onEvent(Object event) throws Exception {
                            if (event instanceof MavenExecutionRequest first) {
                                next = copy(first);
                                before = state();
                            } else if (event instanceof MavenExecutionResult) {
                                Maven maven = container.lookup(Maven.class);
                                %s
                            }
                        }
                    }, EventSpy.class, "again");
                }
            }""";

    @Test
    void theSecondBuildInAProcessIsUntouchedByTheFirst() throws Exception {
        project.module("a")
                .jupiter()
                .testThat("FirstTest", "if (Boolean.getBoolean(\"rune.coverage\")) { fail(); }")
                .testThat("OtherTest", "");
        project.module("b").jupiter().dependsOn("a").testThat("LaterTest", "");
        Build both = buildAndThen(
                """
                next.getUserProperties().keySet().removeIf(name -> name.toString().startsWith("rune."));
                next.getSystemProperties().keySet().removeIf(name -> name.toString().startsWith("rune."));
                System.out.println("Second build. Streams as before: " + state().equals(before));
                System.out.println("Red: " + maven.execute(next.setGoals(List.of("test"))).getExceptions());
                for (Thread thread : Thread.getAllStackTraces().keySet()) {
                    if (thread.getName().startsWith("rune-")) {
                        thread.join();
                    }
                }
                System.out.println("No thread is left.");""",
                "rune:coverage",
                "-Drune.filter=FirstTest",
                "-Drune.failFast",
                "-Drune.verbose",
                "-Drune.json=first.json");

        assertThat(both.failed().log())
                .contains("FAILED  a  a.FirstTest#works", "Streams as before: true", "Red: []", "No thread is left.");
        assertThat(both.results())
                .containsExactlyInAnyOrder(
                        "a.FirstTest#works passed", "a.OtherTest#works passed", "b.LaterTest#works passed");
        assertThat(both.out()
                        .substring(
                                both.out().indexOf("Second build"), both.out().indexOf("Red: ")))
                .contains("Tests: 3 passed in 2 modules")
                .doesNotContain("Test#works", "overage", "Stopped");
        assertThat(Build.parseEvents(project.read("first.json")))
                .filteredOn(event -> event.has("status"))
                .extracting(Build::describe)
                .containsExactly("a.FirstTest#works failed");
    }

    @Test
    void aDaemonsSpareSeesAnEditAndServesOnlyTheSameSettings() throws Exception {
        project.module("a").jupiter().testThat("ATest", "Probe.count(\"old-\" + System.getProperty(\"mark\"));");

        Build builds = buildAndThen("""
                Path test = Path.of("a/src/test/java/a/ATest.java");
                Files.writeString(test, Files.readString(test).replace("old-", "new-"));
                System.out.println("After an edit");
                maven.execute(copy(next));
                System.out.println("With another property");
                next.getUserProperties().setProperty("mark", "two");
                maven.execute(next);""", "rune:test", "-Dmvnd.home=here", "-Dmark=one", "-Drune.explain");

        assertThat(builds.succeeded().out().split("After an edit|With another property"))
                .extracting(log -> log.contains("has a JVM that was started ahead"))
                .containsExactly(false, true, false);
        assertThat(List.of("old-one", "new-one", "new-two")).allMatch(name -> project.count("a", name) == 1);
    }

    private Build buildAndThen(String statements, String... arguments) throws Exception {
        project.write("Again.java", AGAIN.formatted(statements));
        project.prepare();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Environment.MAVEN + "/lib/*:" + Environment.MAVEN + "/boot/*:" + Environment.MAVEN + "/conf/logging",
                "-Dmaven.multiModuleProjectDirectory=" + project.path(""),
                "-Dmaven.home=" + Environment.MAVEN,
                "Again.java",
                "-B",
                "-Dmaven.repo.local=" + Environment.REPOSITORY));
        command.addAll(List.of(arguments));
        return project.run(command);
    }
}
