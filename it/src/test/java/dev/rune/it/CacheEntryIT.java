package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Reports;
import dev.rune.it.fixture.Xml;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What goes into an entry of the cache, which is the same on every JDK. */
@Tag("matrix")
class CacheEntryIT extends FixtureCase {
    private static final String SECRET = "hunter2-hunter2";

    @Test
    void onlyAWholeCleanPassIsRememberedWithItsCoverageAndWithoutItsSecrets() throws Exception {
        String check =
                "<rules><rule><limits><limit><counter>METHOD</counter><minimum>1</minimum></limit></limits></rule></rules>"
                        + "<includes><include>a/Covered*</include></includes>";
        project.module("a")
                .jupiter()
                .failsafe()
                .property("rune.cache.failsafe", "true")
                .plugin(Xml.plugin(
                        "org.jacoco:jacoco-maven-plugin:0.8.16",
                        Xml.executions(
                                Xml.execution("", "prepare-agent", ""),
                                Xml.execution("", "report", ""),
                                Xml.execution("", "check", check))))
                .main("Covered", "interface Covered { static void unit() {} static void whole() {} }")
                .test(
                        "ATest",
                        "class ATest { @Tag(\"a\") @Test void works() { Covered.unit(); System.out.print(\"is \" + System.getenv(\"API_TOKEN\")); } }")
                .testThat("BTest", "")
                .testThat("WholeIT", "Covered.whole();");
        project.module("b").jupiter().failsafe().testThat("WholeIT", "");
        project.module("flaky")
                .jupiter()
                .property("rune.retries", "1")
                .testThat("ATest", "if (new java.io.File(\"target/tried\").createNewFile()) fail();");
        project.environment("RUNE_CACHE", "true")
                .environment("RUNE_EXPLAIN", "true")
                .environment("API_TOKEN", SECRET);
        project.mvn("test", "-DskipTests").succeeded();
        project.mvn("test", "-pl", "a", "-Dtest=ATest").succeeded();
        assertThat(project.mvn("test", "-pl", "a", "-Dgroups=a").succeeded().cached())
                .isEmpty();

        Build cold = project.mvn("clean", "verify", "-Ddb.password=" + SECRET).succeeded();
        assertThat(cold.cached()).isEmpty();
        String coverage = project.read("a/target/site/jacoco/jacoco.csv");

        Build warm = project.mvn("clean", "verify", "-Ddb.password=" + SECRET).matches(cold);
        assertThat(warm.cached()).containsExactly("a", "a");
        assertThat(warm.ran()).containsExactly("b", "flaky");
        assertThat(warm.result("a.BTest#works").get("cached").getAsBoolean()).isTrue();
        assertThat(warm.reports().times().subList(0, 3))
                .isEqualTo(cold.reports().times().subList(0, 3));
        assertThat(warm.log())
                .containsPattern("--- \\S*surefire\\S*:test .* @ a ---")
                .contains("All coverage checks have been met");
        assertThat(project.read("a/target/site/jacoco/jacoco.csv")).isEqualTo(coverage);
        assertThat(warm.reports().outputOf("a.ATest", "works")).isEqualTo("is ***");
        assertThat(new Reports(project.path("a")).text()).doesNotContain(SECRET);

        Files.delete(project.path("a/src/test/java/a/BTest.java"));
        assertThat(project.mvn("test", "-pl", "a").succeeded().reports().cases())
                .contains("a.ATest#works passed")
                .doesNotContain("a.BTest#works passed");
        assertThat(project.mvn("test", "-pl", "a", "-Drune.cache=false")
                        .succeeded()
                        .ran())
                .containsExactly("a");
    }
}
