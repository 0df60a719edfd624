package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class TwoBuildsIT extends FixtureCase {
    /** Builds twice in one container, so that the second build has the first one's classes and components. */
    private static final String TWICE = """
            import java.util.*;
            import org.apache.maven.Maven;
            import org.apache.maven.eventspy.*;
            import org.apache.maven.execution.*;
            import org.codehaus.plexus.PlexusContainer;
            public class Twice extends org.apache.maven.cli.MavenCli {
              public static void main(String[] arguments) {
                System.exit(new Twice().doMain(arguments, System.getProperty("user.dir"), null, null));
              }
              static String state() {
                return List.of(System.out, System.err, Thread.currentThread().getContextClassLoader()).toString();
              }
              protected void customizeContainer(PlexusContainer container) {
                container.addComponent(new AbstractEventSpy() {
                  MavenExecutionRequest second;
                  String before;
                  public void onEvent(Object event) throws Exception {
                    if (event instanceof MavenExecutionRequest first) {
                      second = DefaultMavenExecutionRequest.copy(first).setBuilderId(first.getBuilderId());
                      second.setMultiModuleProjectDirectory(first.getMultiModuleProjectDirectory());
                      second.getUserProperties().keySet().removeIf(name -> name.toString().startsWith("rune."));
                      second.getSystemProperties().keySet().removeIf(name -> name.toString().startsWith("rune."));
                      before = state();
                    } else if (event instanceof MavenExecutionResult) {
                      System.out.println("Second build. Streams as before: " + state().equals(before));
                      second.setGoals(List.of("test")).setStartTime(new Date());
                      System.out.println("Red: " + container.lookup(Maven.class).execute(second).getExceptions());
                      for (Thread thread : Thread.getAllStackTraces().keySet()) {
                        if (thread.getName().startsWith("rune-")) {
                          thread.join();
                        }
                      }
                      System.out.println("No thread is left.");
                    }
                  }
                }, EventSpy.class, "twice");
              }
            }""";

    @Test
    void theSecondBuildInAProcessIsUntouchedByTheFirst() throws Exception {
        project.module("a")
                .jupiter()
                .testThat("FirstTest", "if (Boolean.getBoolean(\"rune.coverage\")) { fail(); }")
                .testThat("OtherTest", "");
        project.module("b").jupiter().dependsOn("a").testThat("LaterTest", "");
        project.write("Twice.java", TWICE);
        project.prepare();

        Build both = project.run(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Environment.MAVEN + "/lib/*:" + Environment.MAVEN + "/boot/*:" + Environment.MAVEN + "/conf/logging",
                "-Dmaven.multiModuleProjectDirectory=" + project.path(""),
                "-Dmaven.home=" + Environment.MAVEN,
                "Twice.java",
                "-B",
                "-Dmaven.repo.local=" + Environment.REPOSITORY,
                "rune:coverage",
                "-Drune.filter=FirstTest",
                "-Drune.failFast",
                "-Drune.verbose",
                "-Drune.json=first.json"));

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
}
