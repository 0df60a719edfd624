package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The core of Rune on each supported Maven, Surefire and JDK. */
@Tag("matrix")
class MatrixIT extends FixtureCase {
    @ParameterizedTest(name = "Maven {0}, Surefire {1}, JDK {2}")
    @CsvSource({
        "3.8.7, 2.22.2, 17",
        "3.9.16, 3.2.5, 17",
        "3.10.2, 3.5.6, 17",
        "4.0.0-rc-4, 3.7.0, 17",
        "4.0.0-rc-4, 3.2.5, 25"
    })
    void overlapsMatchesStockAndStaysRed(String maven, String surefire, int jdk) throws Exception {
        Path javaHome = Environment.jdk(jdk).orElseThrow(() -> new AssertionError("Set JDK" + jdk + "_HOME"));
        project.on(Environment.TARGET.resolve("mavens/apache-maven-" + maven), surefire)
                .environment("JAVA_HOME", javaHome.toString());
        // Stock Surefire 2.22 finds no test with the newest JUnit 5.
        String junit = surefire.startsWith("2") ? "5.9.3" : surefire.equals("3.7.0") ? "6.1.3" : "5.14.4";
        Suites.jupiter(project.module("five").jupiter(junit).failsafe().testThat("JarIT", ""));
        Suites.junit4(project.module("four").junit4().dependsOn("five"));
        Suites.testng(project.module("ng").testng().dependsOn("four"));
        Build stock = project.stock("clean", "verify").succeeded();

        Build same = project.mvn("clean", "install").matches(stock);

        assertThat(same.reports().property("five", "java.specification.version"))
                .isEqualTo(Integer.toString(jdk));
        assertThat(same.log()).doesNotContain("Tests run: 0");
        assertThat(project.installed()).containsExactly("five", "four", "ng");

        for (String plugin : List.of("maven-surefire-plugin", "maven-failsafe-plugin")) {
            assertThat(Environment.CHECKOUT.resolve("src/site/markdown/compatibility.md"))
                    .content()
                    .contains(parametersOf(plugin, surefire));
        }

        String[] batchedAndCached = {"clean", "verify", "-Drune.schedule=classes", "-Drune.cache", "-Drune.explain"};
        // These rows have each Maven and each Surefire, and CacheOnJdk25IT has the other JDK.
        if (jdk == 17) {
            Build miss = project.mvn(batchedAndCached).matches(stock);
            Build hit = project.mvn(batchedAndCached).matches(stock);
            assertThat(hit.cached())
                    .as("%s%n%s", miss.log(), hit.log())
                    .containsExactlyInAnyOrder("five", "four", "ng");
            assertThat(hit.log()).doesNotContain("Compiling");
        } else {
            assertThat(project.mvn("test", "-Drune.filter=#row").succeeded().results())
                    .containsExactlyInAnyOrderElementsOf(same.results().stream()
                            .filter(result -> result.contains("#row"))
                            .toList());
            Build extras = project.withSample("sample")
                    .mvn("-f", "sample", "-Pextras", "-pl", "ledger", "-am", "rune:coverage")
                    .succeeded();
            assertThat(extras.log()).contains("Tests: 7 passed").containsPattern("Ledger.java +13/13 ");
        }
        staysRed(junit);
    }

    private void staysRed(String junit) throws Exception {
        project.module("five").testThat("LateTest", "Gate.await(\"../ng/target/classes/ng/Main.class\"); fail();");
        project.module("exit")
                .jupiter(junit)
                .inOrder()
                .property("rune.retries", "1")
                .test("ExitTest", """
                class ExitTest { @ParameterizedTest @ValueSource(ints = {1, 2}) void row(int n) throws Exception {
                  if (n == 1) { Probe.sh("sleep 600 &"); System.exit(0); } Probe.failFirst("row", 1); } }""");
        project.module("old")
                .junit4()
                .property("rune.retries", "1")
                .test(
                        "OldTest",
                        "public class OldTest { @Test public void flaky() { Probe.failFirst(\"flaky\", 1); } @Test public void bad() { fail(); } }");
        Build red = project.mvn("-T2", "-fae", "clean", "deploy").failed();

        assertThat(red.summary())
                .containsExactlyInAnyOrder("five FAILURE", "four SKIPPED", "ng SKIPPED", "exit FAILURE", "old FAILURE");
        assertThat(red.results())
                .contains(
                        "five.LateTest#works failed",
                        "exit.ExitTest#row[1] crashed",
                        "exit.ExitTest#row[2] flaky",
                        "old.OldTest#flaky flaky");
        assertThat(project.deployed()).isEmpty();
        assertThat(project.mvn("test", "-Drune.failed", "-pl", "old").failed().results())
                .containsExactly("old.OldTest#bad failed");
    }

    /** As the manual names them. */
    private static List<String> parametersOf(String plugin, String version) throws IOException {
        Path jar = Environment.REPOSITORY.resolve(
                "org/apache/maven/plugins/%s/%s/%1$s-%2$s.jar".formatted(plugin, version));
        try (FileSystem archive = FileSystems.newFileSystem(jar)) {
            return Pattern.compile("(?s)<mojo>\\s*<goal>(?!help).*?</mojo>")
                    .matcher(Files.readString(archive.getPath("META-INF/maven/plugin.xml")))
                    .results()
                    .flatMap(mojo -> Pattern.compile("<parameter>\\s*<name>(\\w+)")
                            .matcher(mojo.group())
                            .results())
                    .map(parameter -> "`" + parameter.group(1) + "`")
                    .toList();
        }
    }
}
