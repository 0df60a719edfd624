package dev.rune.it.jenkins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

@Tag("matrix")
class WithMavenIT {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    @Test
    void aSpyHearsWhatItDoesUnderStockMavenOnACacheHitToo() throws Exception {
        Fixture project = new Fixture(scratch).environment("JAVA_TOOL_OPTIONS", "-Dmaven.ext.class.path=" + spyJar());
        project.module("good")
                .jupiter()
                .failsafe()
                .testThat("ATest", "")
                .testThat("BTest", "")
                .testThat("JarIT", "");
        project.module("bad").jupiter().dependsOn("good").testThat("ATest", "fail();");

        List<String> stock = heard(project.stock("clean", "verify"));

        assertThat(stock)
                .contains(
                        "good MojoSucceeded org.apache.maven.plugins maven-surefire-plugin test default-test test ${project.build.directory}/surefire-reports [TEST-good.ATest.xml, TEST-good.BTest.xml]",
                        "bad MojoFailed org.apache.maven.plugins maven-surefire-plugin test default-test test ${project.build.directory}/surefire-reports [TEST-bad.ATest.xml]",
                        "good ProjectSucceeded good.jar",
                        "good resolved",
                        "bad BuildFailure");
        String[] cached = {"clean", "verify", "-Drune.cache", "-Drune.cache.failsafe", "-Drune.schedule=classes"};
        assertThat(heard(project.mvn(cached))).containsExactlyInAnyOrderElementsOf(stock);
        Build hit = project.mvn(cached);
        assertThat(hit.cached()).containsExactly("good", "good");
        assertThat(heard(hit)).containsExactlyInAnyOrderElementsOf(stock);
    }

    /** Rune has packaged the failing module while its tests ran, and stock Maven never gets that far. */
    private static List<String> heard(Build build) {
        return build.failed().printed().stream()
                .filter(line -> line.startsWith("spy ") && !line.matches("spy bad .*maven-jar-plugin.*"))
                .map(line -> line.substring("spy ".length()))
                .toList();
    }

    private Path spyJar() throws IOException {
        Path jar = scratch.resolve("spy.jar");
        String spy = RecordingSpy.class.getName();
        String file = spy.replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry(file));
            Files.copy(Environment.TARGET.resolve("test-classes").resolve(file), out);
            out.putNextEntry(new ZipEntry("META-INF/plexus/components.xml"));
            out.write("""
                    <component-set><components><component>
                      <role>org.apache.maven.eventspy.EventSpy</role><role-hint>recording</role-hint><implementation>%s</implementation>
                    </component></components></component-set>""".formatted(spy).getBytes(UTF_8));
        }
        return jar;
    }
}
