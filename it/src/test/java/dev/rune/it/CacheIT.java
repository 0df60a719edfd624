package dev.rune.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.Nginx;
import dev.rune.it.fixture.Xml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CacheIT extends FixtureCase {
    private static final String SECRET = "hunter2-hunter2";

    @BeforeEach
    void turnTheCacheOn() {
        project.environment("RUNE_CACHE", "true").environment("RUNE_EXPLAIN", "true");
    }

    @Test
    void whateverATestReadsIsAnInputAndNothingElseIs() throws Exception {
        FixtureModule lib =
                project.module("lib").main("Maker", "public class Maker { public static int make() { return 1; } }");
        FixtureModule deep =
                project.module("deep").main("Deep", "public class Deep { public static int get() { return 1; } }");
        project.module("middle").dependsOn("deep");
        reader("dot", "1, Files.list(Path.of(\"data\")).count()").file("data/one", "");
        reader("renamed", "true, getClass().getResource(\"/old.txt\") != null").file("src/test/resources/old.txt", "");
        reader("outside", "\"one\", Files.readString(Path.of(\"../fixtures/café.txt\"))");
        reader("absent", "false, new java.io.File(\"override.conf\").exists()");
        reader("variable", "\"one\", System.getenv().get(\"MODE\")");
        reader("property", "null, System.getProperty(\"mode\")");
        reader("snapshot", "1, deep.Deep.get()").dependsOn("middle");
        reader("bystander", "\"lib.Main\", lib.Main.class.getName()").dependsOn("lib");
        reader("singleton", "1, Lazy.VALUE")
                .dependsOn("lib")
                .test("Lazy", "class Lazy { static final Integer VALUE = lib.Maker.make(); }")
                .testThat("BTest", "assertEquals(1, Lazy.VALUE);");
        reader("added", "null, getClass().getResource(\"/lib/Maker.class\")")
                .surefire("<workingDirectory>../fixtures</workingDirectory>"
                        + "<additionalClasspathElements><e>added.jar</e></additionalClasspathElements>");
        reader("process", "0, new ProcessBuilder(\"true\").start().waitFor()");
        project.write("fixtures/café.txt", "one");
        project.environment("MODE", "one").environment("BUILD_NUMBER", "1");
        String[] install = {"install", "-pl", "deep,middle,."};
        String[] verify = {"clean", "verify", "-fae", "-pl", "!deep,!middle"};
        project.mvn(install).succeeded();

        Build cold = project.mvn(verify).succeeded();
        assertThat(cold.cached()).isEmpty();
        assertThat(cold.log())
                .containsPattern("explain process  is not cached: it uses process:true, at process.ATest.works");

        project.moveTo("elsewhere");
        project.environment("BUILD_NUMBER", "2");
        Build moved = project.mvn(verify).matches(cold);
        assertThat(moved.ran()).containsExactly("process");
        assertThat(moved.log()).contains("cached  dot  1 passed").doesNotContain("Compiling");

        project.write("dot/data/.hidden", "");
        Files.move(
                project.path("renamed/src/test/resources/old.txt"), project.path("renamed/src/test/resources/new.txt"));
        project.write("fixtures/café.txt", "two");
        project.write("absent/override.conf", "");
        project.environment("MODE", "two");
        Files.copy(
                project.path("lib/target/lib.jar"),
                project.path(startOfRelativeJars()).resolve("added.jar"));
        lib.main("Maker", "public class Maker { public static int make() { return 2; } }");
        deep.main("Deep", "public class Deep { public static int get() { return 2; } }");
        project.mvn(install).succeeded();
        Build broken = project.mvn(with(verify, "-Dmode=two")).failed();

        assertThat(broken.cached()).containsExactly("bystander");
        assertThat(broken.results())
                .filteredOn(result -> result.endsWith("failed"))
                .hasSize(10);
        assertThat(broken.log())
                .contains(
                        "explain dot  runs: dot/data has changed.",
                        "renamed/target/test-classes/new.txt is new",
                        "explain outside  runs: fixtures/café.txt has changed.",
                        "explain absent  runs: absent/override.conf is new.",
                        "explain variable  runs: the environment variable MODE has changed.",
                        "explain property  runs: the property mode is new.",
                        "deep-1-SNAPSHOT.jar has changed.",
                        "explain singleton  runs: lib/target/lib.jar!/lib/Maker.class has changed.");
    }

    @Test
    void theTracerDisturbsNoMockAndJenkinsPreventsNoHit() throws Exception {
        project.module("a")
                .jupiter()
                .dependency(Xml.dependency("org.mockito:mockito-core:5.20.0", ""))
                .test("ATest", """
                        class ATest {
                            static class Other {}
                            static int made(Class<?> type) {
                                try (var mocks = org.mockito.Mockito.mockConstruction(type)) {
                                    new Other().toString();
                                    Files.exists(Path.of(type.getName()));
                                    return mocks.constructed().size();
                                }
                            }
                            @Test void works() {
                                // The class loader makes files too, so all is loaded before File is mocked.
                                org.mockito.Mockito.mock(java.io.File.class).exists();
                                assertEquals(1, made(Other.class));
                                assertEquals(0, made(java.io.File.class));
                            }
                        }""");
        String reports = "-Dorg.jenkinsci.plugins.pipeline.maven.reportsFolder=withMaven";

        project.environment("JAVA_TOOL_OPTIONS", reports + 1);
        assertThat(project.mvn("test").succeeded().ran()).containsExactly("a");
        project.environment("JAVA_TOOL_OPTIONS", reports + 2);
        assertThat(project.mvn("test").succeeded().cached()).containsExactly("a");
    }

    @Test
    @Tag("matrix")
    void restoredClassesAndSourcesAreThoseOfACleanCompile() throws Exception {
        String processors = Stream.of("org.projectlombok:lombok:1.18.48", "org.mapstruct:mapstruct-processor:1.6.3")
                .map(processor -> "<path>" + Xml.coordinates(processor) + "</path>")
                .collect(joining("", "<annotationProcessorPaths>", "</annotationProcessorPaths>"));
        String noDates = "<compilerArgs><arg>-Amapstruct.suppressGeneratorTimestamp=true</arg></compilerArgs>";
        FixtureModule a = project.module("a")
                .dependency(Xml.dependency("org.projectlombok:lombok:1.18.48", ""))
                .dependency(Xml.dependency("org.mapstruct:mapstruct:1.6.3", ""))
                .plugin(Xml.plugin("maven-compiler-plugin:3.14.1", Xml.configuration(processors + noDates)))
                .plugin(Xml.plugin("maven-source-plugin:3.3.1", Xml.executions(Xml.execution("", "jar-no-fork", ""))))
                .file("src/main/resources/limit.txt", "one")
                .main("Bean", "@lombok.Getter class Bean { int size; }")
                .main(
                        "Copier",
                        "@org.mapstruct.Mapper interface Copier { java.util.List<String> copy(java.util.List<Integer> all); }");
        Build first = project.mvn("package").succeeded();
        assertThat(first.archives()).containsKey("a/target/a-sources.jar!a/CopierImpl.java");

        project.write("lombok.config", "lombok.accessors.fluent = true\r\n");
        Build fluent = project.mvn("package").succeeded();
        assertThat(fluent.log()).contains("explain a (compile)  runs: lombok.config is new.");
        assertThat(fluent.log()).contains("No resource needs copying.").doesNotContain("Copying");
        assertThat(fluent.archives().get("a/target/a.jar!a/Bean.class"))
                .isNotEqualTo(first.archives().get("a/target/a.jar!a/Bean.class"));

        a.main(
                "Extra",
                "@org.mapstruct.Mapper interface Extra { java.util.Set<String> copy(java.util.Set<Long> all); }");
        project.stock("package").succeeded();
        Files.delete(project.path("a/src/main/java/a/Extra.java"));
        Files.delete(project.path("lombok.config"));
        Build back = project.mvn("package").succeeded();
        assertThat(back.log()).doesNotContain("Compiling");
        assertThat(back.archives())
                .isEqualTo(project.stock("clean", "package").succeeded().archives());
    }

    @Test
    @Tag("matrix")
    void aSharedCacheServesAFreshMachineAndItsFaultsCostOneWarning() throws Exception {
        project.module("a").jupiter().testThat("ATest", "");
        try (Nginx nginx = Nginx.start(project.home().resolveSibling("nginx"), "builder", SECRET)) {
            project.write("settings.xml", nginx.settings());
            assertThat(onFreshMachine(nginx.url("files"), "-gs", "settings.xml").cached())
                    .isEmpty();
            assertThat(nginx.files()).isEmpty();

            assertThat(warnings(onFreshMachine(nginx.url("files"), "-Drune.cache.push")))
                    .singleElement()
                    .asString()
                    .contains("401");

            assertThat(warnings(onFreshMachine(nginx.url("files"), "-Drune.cache.push", "-gs", "settings.xml")))
                    .isEmpty();
            Build hit = onFreshMachine(nginx.url("files"));
            assertThat(hit.cached()).containsExactly("a");
            assertThat(hit.log()).doesNotContain("Compiling");

            for (Path file : nginx.files()) {
                if (file.toString().endsWith(".blob")) {
                    Files.writeString(file, "damaged");
                }
            }
            for (String url : List.of(nginx.url("files"), nginx.url("slow"), nginx.urlOfNothing())) {
                Build miss = onFreshMachine(url);
                assertThat(miss.ran()).containsExactly("a");
                assertThat(warnings(miss)).as(miss.log()).hasSize(1);
            }
        }
    }

    private Build onFreshMachine(String url, String... more) throws Exception {
        Path home = Files.createTempDirectory(project.home().getParent(), "home");
        return project.mvn(
                        with(new String[] {"clean", "test", "-Drune.cache.remote=" + url, "-Drune.home=" + home}, more))
                .succeeded();
    }

    private static List<String> warnings(Build build) {
        return build.log()
                .lines()
                .filter(line -> line.contains("The shared cache at"))
                .toList();
    }

    /** Before 3.6, Surefire looks in Maven's folder. */
    String startOfRelativeJars() {
        return "";
    }

    private FixtureModule reader(String name, String expectedAndActual) {
        return project.module(name).jupiter().testThat("ATest", "assertEquals(" + expectedAndActual + ");");
    }

    private static String[] with(String[] arguments, String... more) {
        return Stream.concat(Stream.of(arguments), Stream.of(more)).toArray(String[]::new);
    }
}
