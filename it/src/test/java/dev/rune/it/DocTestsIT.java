package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** SnippetTest has the ways to write an example. */
@Tag("matrix")
class DocTestsIT extends FixtureCase {
    @Test
    void examplesRunAfterOtherTestsAreNeverCachedAndFailAtTheirLine() throws Exception {
        project.module("a")
                .jupiter()
                .testThat("ATest", "")
                .surefire("<enableAssertions>false</enableAssertions>")
                .main("Good", """
                import java.util.List;
                class Good {
                    /** {@snippet doctest : assert Good.hidden().equals(List.of("é")); System.out.print("said"); } */
                    static List<String> hidden() { return List.of("\\u00e9"); } }""");
        project.module("b").dependsOn("a").main("Bad", """
                class Bad {
                    /** <pre class="doctest">{@code
                     * int two = Bad.two();
                     * assert two == 3 : "not three";
                     * }</pre>
                     * <pre class="doctest">{@code
                     * Bad.three();
                     * }</pre>
                     * {@snippet doctest : System.exit(0); }
                     * {@snippet doctest :
                     *   while (true) { Thread.sleep(1000); } }
                     * {@snippet doctest : a.Main.main(null); }
                     */
                    static int two() { return 2; } }""");

        Build build = project.mvn("test", "-Drune.doctests", "-Drune.cache", "-Drune.testTimeout=3s")
                .failed();

        assertThat(build.results())
                .containsExactly(
                        "a.ATest#works passed",
                        "a.Good#hidden(doctest) passed",
                        "b.Bad#two(doctest) failed",
                        "b.Bad#two(doctest 2) failed",
                        "b.Bad#two(doctest 3) crashed",
                        "b.Bad#two(doctest 4) timed-out",
                        "b.Bad#two(doctest 5) passed");
        assertThat(build.log())
                .contains(
                        "not three  (Bad.java:4)",
                        "CompileError: cannot find symbol",
                        "symbol:   method three()",
                        "(Bad.java:7)",
                        "(rune.testTimeout)  (Bad.java:11)");
        assertThat(build.reports().outputOf("a.Good", "hidden(doctest)")).isEqualTo("said");
        build.reports().assertValid();
        assertThat(project.paste(build.commandWith("doctest 2")).failed().results())
                .containsExactly("b.Bad#two(doctest 2) failed");

        Build again = project.mvn("test", "-pl", "a", "-Drune.doctests", "-Drune.cache", "-Drune.testTimeout=3s")
                .succeeded();
        assertThat(again.result("a.ATest#works").get("cached").getAsBoolean()).isTrue();
        assertThat(again.result("a.Good#hidden(doctest)").get("cached").getAsBoolean())
                .isFalse();

        // What failed is out of this build's reach, so it must not pass for having run nothing.
        assertThat(project.mvn("test", "-Drune.failed").succeeded().results()).containsExactly("a.ATest#works passed");
    }
}
