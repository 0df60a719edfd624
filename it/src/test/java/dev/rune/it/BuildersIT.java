package dev.rune.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.Xml;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Rune beside the extensions that also want to run a build. */
@Tag("matrix")
class BuildersIT extends FixtureCase {
    private static final String RUNE = "dev.rune:rune-maven-plugin:" + Environment.VERSION;
    private static final String BUILD_CACHE = "org.apache.maven.extensions:maven-build-cache-extension:1.3.0";
    private static final String STEPS_ASIDE = "Rune steps aside and the build runs as stock: ";

    @Test
    void itTakesOverFromTheSmartBuilderOnlyWhereThatIsMvndsDefault() throws Exception {
        use(RUNE, "io.takari.maven:takari-smart-builder:1.1.0");

        assertThat(project.mvn("test", "-b", "smart").succeeded().log())
                .contains(STEPS_ASIDE + "the builder 'smart' was chosen", "Tests run: 1");
        assertThat(project.mvn("test", "-b", "smart", "-Drune.harness=*Check", "-Drune.doctests")
                        .failed()
                        .log())
                .contains("Rune can't run what a asks for (rune.harness, rune.doctests), as the builder 'smart'");
        // The session's variables may be an earlier build's there.
        Build daemon = project.environment("MAVEN_OPTS", "-Dmvnd.home=here -Denv.RUNE_FILTER=stale")
                .mvn("test", "-b", "smart");
        assertThat(daemon.succeeded().results()).containsExactly("a.ATest#works passed");
    }

    @Test
    void itStepsAsideForTheApacheBuildCacheUnlessThatIsOff() throws Exception {
        String location = "-Dmaven.build.cache.location=" + project.home();
        use(RUNE, BUILD_CACHE);
        assertThat(project.mvn("package", location).succeeded().log())
                .contains(STEPS_ASIDE + "the Apache build cache", "Tests run: 1");
        assertThat(project.mvn("package", "-Dmaven.build.cache.enabled=false")
                        .succeeded()
                        .results())
                .containsExactly("a.ATest#works passed");

        use(RUNE);
        project.buildExtension(BUILD_CACHE);
        assertThat(project.mvn("package", location).succeeded().log()).contains(STEPS_ASIDE + "the Apache build cache");
    }

    private void use(String... extensions) {
        project.withoutExtension().on(Environment.TARGET.resolve("mavens/apache-maven-3.9.16"), "3.5.6");
        project.write(
                ".mvn/extensions.xml",
                Stream.of(extensions)
                        .map(extension -> "<extension>" + Xml.coordinates(extension) + "</extension>")
                        .collect(joining("", "<extensions>", "</extensions>")));
    }

    @BeforeEach
    void addAModule() {
        project.module("a").jupiter().testThat("ATest", "");
    }
}
