package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Xml;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("matrix")
class ColocatedIT extends FixtureCase {
    @Test
    void theyRunAsTestsAndStayOutOfWhatIsPublished() throws Exception {
        project.module("a")
                .jupiter()
                .property("rune.colocated", "**/*Test.java")
                .plugin(Xml.plugin(
                        "maven-source-plugin:3.3.1",
                        Xml.executions(Xml.execution(
                                "", "jar-no-fork", "<excludes><exclude>**/Secret.java</exclude></excludes>"))))
                .plugin(Xml.plugin("maven-javadoc-plugin:3.11.2", Xml.executions(Xml.execution("", "jar", ""))))
                .main("Secret", "class Secret { static int two() { return 2; } }")
                .test("Helper", "class Helper { static int two() { return 2; } }")
                .testThat("ApartTest", "");
        beside("Secret.two() == Helper.two()");
        project.module("a").main("GoneTest", "class GoneTest { @org.junit.jupiter.api.Test void works() {} }");

        project.module("m")
                .jupiter()
                .property("rune.colocated", "*Test")
                .plugin(Xml.plugin("maven-javadoc-plugin:3.11.2", Xml.executions(Xml.execution("", "jar", ""))))
                .file("src/main/java/module-info.java", "module m { exports m; }")
                .main(
                        "NamedTest",
                        "class NamedTest { static class In {} @org.junit.jupiter.api.Test void works() { assert Main.class.getModule().isNamed(); } }");

        project.mvn("test-compile").succeeded();
        assertThat(project.path("a/target/test-classes/a/BesideTest.class")).exists();

        Files.delete(project.path("a/src/main/java/a/GoneTest.java"));
        Build build = project.mvn("package", "-Drune.cache").succeeded();

        assertThat(build.results())
                .containsExactlyInAnyOrder(
                        "a.BesideTest#works passed", "a.ApartTest#works passed", "m.NamedTest#works passed");
        assertThat(build.archives().keySet())
                .contains(
                        "a/target/a.jar!a/Secret.class",
                        "a/target/a-sources.jar!a/Main.java",
                        "a/target/a-javadoc.jar!a/Main.html",
                        "m/target/m-javadoc.jar!m/m/Main.html")
                .noneMatch(entry -> entry.contains("Test") || entry.endsWith("Secret.java"));

        Files.copy(
                project.path("a/target/test-classes/a/BesideTest.class"),
                project.path("a/target/classes/a/BesideTest.class"));
        assertThat(project.mvn("jar:jar", "-pl", "a").failed().log())
                .contains("a/BesideTest.class is among the main classes");

        beside("Secret.two() == 3");
        assertThat(project.mvn("clean", "test", "-Drune.cache").failed().results())
                .contains("a.BesideTest#works failed");

        beside("nonsense");
        assertThat(project.mvn("test").failed().log()).containsPattern("BesideTest.java:\\[2,\\d+] cannot find symbol");
    }

    private void beside(String condition) {
        project.module("a")
                .main(
                        "BesideTest",
                        "public class BesideTest {\n @org.junit.jupiter.api.Test void works() { assert " + condition
                                + "; } }");
    }
}
