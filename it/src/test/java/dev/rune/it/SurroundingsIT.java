package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Tests find their JVM and their machine as under stock Maven. */
class SurroundingsIT extends FixtureCase {
    @Test
    void runeNeitherFixesSettingsNorDependsOnWhatTestsRemoveNorEndsWhatTheyLeaveEarly() throws Exception {
        String temp =
                Files.createDirectories(project.home().resolveSibling("temp")).toString();
        project.environment("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temp);
        project.module("a")
                .jupiter()
                .uses("org.junit.platform:junit-platform-launcher:1.14.4")
                .inOrder()
                .file("hosts", "127.0.0.7 localhost")
                .file(
                        "src/test/resources/META-INF/services/org.junit.platform.launcher.LauncherSessionListener",
                        "a.Banner")
                .test("Banner", """
                        public class Banner implements org.junit.platform.launcher.LauncherSessionListener {
                          public void launcherSessionClosed(org.junit.platform.launcher.LauncherSession session) {
                            System.out.println("after all tests");
                          }
                        }""")
                .testThat("ATest", """
                        System.setProperty("jdk.net.hosts.file", "hosts");
                        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
                        System.setProperty("user.timezone", "Asia/Tokyo");
                        assertEquals("127.0.0.7", java.net.InetAddress.getByName("localhost").getHostAddress());
                        assertEquals(7, java.util.concurrent.ForkJoinPool.getCommonPoolParallelism());
                        assertEquals("Asia/Tokyo", TimeZone.getDefault().getID());""")
                .testThat("BTest", """
                        System.out.println("chatter".repeat(500_000));
                        Probe.sh("rm -rf '%s'/*");""".formatted(temp))
                .testThat("CTest", "Probe.sh(\"setsid sleep 600 >/dev/null 2>&1 & echo $! >target/server\");");
        project.module("b").jupiter().testThat("ATest", """
                long server = Long.parseLong(Files.readString(Path.of("../a/target/server")).strip());
                assertTrue(ProcessHandle.of(server).flatMap(process -> process.info().command()).isPresent());""");

        Build build = project.mvn("test").succeeded();

        assertThat(build.log())
                .contains("after all tests", "a.CTest left the process", "Tests: 4 passed in 2 modules")
                .doesNotContain("chatter");
        assertThat(project.process("a/target/server")).isEmpty();
        assertThat(project.home().resolve("tmp")).isEmptyDirectory();
    }
}
