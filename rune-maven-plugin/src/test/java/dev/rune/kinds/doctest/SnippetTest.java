package dev.rune.kinds.doctest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnippetTest {
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void anExampleKeepsItsLinesAndGetsItsFilesPackageAndImports(String lineBreak) {
        String file = """
                package shop; // import not.This;
                import static java.util.List
                    .of;
                /**
                 * <PRE class='java doctest'>{@code
                 * // First its own imports.
                 * import java.util.Map;
                 * if (2 * 3 > 5) { of("é"); } // said
                 * }</PRE>
                 */
                final class Cart {}""".replace("\n", lineBreak);

        assertThat(snippets(file)
                        .get(0)
                        .asSource("X")
                        .lines()
                        .map(line -> line.strip().replaceAll(" +", " ")))
                .containsExactly(
                        "package shop; import static java.util.List .of;",
                        "",
                        "",
                        "",
                        "",
                        "// First its own imports.",
                        "import java.util.Map; final class X { static void run() throws java.lang.Throwable {",
                        "if (2 * 3 > 5) { of(\"é\"); } // said",
                        "",
                        "} }");
    }

    @Test
    void onlyMarksInDocCommentsCountAndEachIsNamedForItsMember() {
        String file = """
                /** {@snippet doctest : } Write {@code <pre class="doctest">} or {@literal {@snippet doctest : x}}. */
                @Marks(value = {@Mark(")")}) public record Cart<T extends List<T>>(int size) {
                    /* {@snippet doctest : } */ // /** {@snippet doctest : } */
                    char quote = '"'; String text = "/** {@snippet doctest : } */", block = \"""
                        /** {@snippet doctest : } */ \\\""" \""";
                    /** <pre class="no-doctest">a</pre> <pre>b</pre> {@snippet lang=doctest id="a doctest" : c } */
                    int none;
                    /** {@snippet lang="a:b" doctest : } <pre class=doctest></pre> */
                    @Override <K, V> Map<K, V>[] total(int n) {}
                    /// An overload.
                    /// {@snippet doctest :
                    /// }
                    void total() {}
                    /** {@snippet doctest: } */ static final int LIMIT = 1 < 2 ? 3 : 4;
                }""";

        assertThat(snippets(file))
                .extracting(snippet -> snippet.name)
                .containsExactly(
                        "Cart(doctest)", "total(doctest)", "total(doctest 2)", "total(doctest 3)", "LIMIT(doctest)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <pre class="doctest"><code>assert 1 &lt; 2 &amp;&amp; {@literal @}A;</code></pre> | assert 1 < 2 && @A;
            <pre class="doctest">{@code use("}"); assert false; }</pre>  | not balanced
            <pre class="doctest">{@code use("{"); }</pre>                | not balanced
            <pre class="doctest">use();                                  | has no </pre>
            {@snippet doctest : if (true) {                              | not balanced
            {@snippet doctest file="Other.java"}                         | needs its code in the comment
            """)
    void htmlIsReadAndAnExampleThatCannotBeFails(String comment, String expected) {
        assertThat(snippets("/** " + comment + " */ class A {}"))
                .singleElement()
                .satisfies(snippet -> assertThat(snippet.asSource("X")).contains(expected));
    }

    private static List<Snippet> snippets(String file) {
        return Snippet.allIn(new JavaText(file));
    }
}
