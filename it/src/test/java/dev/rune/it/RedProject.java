package dev.rune.it;

import static java.util.stream.Collectors.joining;

import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.Xml;
import java.util.List;
import java.util.stream.IntStream;

/** A reactor in which the same things go wrong under Jupiter, JUnit 4 and TestNG. */
final class RedProject {
    static final List<String> FRAMEWORKS = List.of("jupiter", "junit4", "testng");

    private static final String RATES = """

            import java.util.*;
            public class Rates {
                public static int of(String currency) {
                    try {
                        return Optional.of(currency).map(Rates::parse).get();
                    } catch (RuntimeException e) {
                        throw new IllegalStateException("no rate", e);
                    }
                }
                private static int parse(String currency) {
                    if (currency.equals("jupiter")) return Integer.parseInt("one");
                    if (currency.equals("junit4")) return Integer.parseInt("two");
                    return Integer.parseInt("three");
                }
                public static String invoice(int lines, String total) {
                    return "item\\n".repeat(lines) + total + "\\nthank you".repeat(18);
                }
            }""";

    /** The two values come in JUnit's order, which {@code SWAP} turns round for TestNG. */
    private static final String VALUES = """
            public class ValuesTest {
                @Test public void aSpace() { assertEquals(SWAP(Rates.invoice(41, "Total: 10.05 EUR") | Rates.invoice(41, "Total:  10.05 EUR"))); }
                @Test public void bLineEnd() { assertEquals(SWAP("a\\n" | "a\\r\\n")); }
                @Test public void cList() { assertEquals(SWAP((Object) List.of("ale", "bun", "cod", "dal", "egg", "fig") | (Object) List.of("ale", "bun", "cod", "dal", "fig"))); }
                @Test public void dMap() { assertEquals(SWAP((Object) new TreeMap<>(Map.of("EUR", 1, "USD", 2)) | (Object) new TreeMap<>(Map.of("EUR", 1, "USD", 3)))); }
                @Test public void eHuge() { assertEquals(SWAP(Rates.invoice(1_000_000, "sum 1") | Rates.invoice(1_000_000, "sum 2"))); }
                @Test public void fHostile() { System.out.print("</pre>\\033[2J"); assertEquals(SWAP("<script>&\\"one\\"" | "<script>&\\"one\\"\\033[2J\\0")); }
                @Test public void gAssertJ() { org.assertj.core.api.Assertions.assertThat("a\\nb\\r\\nc").as("lines").isEqualTo("a\\nb\\nc"); }
                @Test public void hHamcrest() { org.hamcrest.MatcherAssert.assertThat("a\\tb", org.hamcrest.Matchers.is("a b")); }
                @Test public void iTruth() { com.google.common.truth.Truth.assertThat(List.of(3, 1, 4)).containsExactly(1, 3, 5); }
            }""";

    private RedProject() {}

    static void writeTo(Fixture project) {
        project.module("shop").main("Rates", RATES);
        FixtureModule jupiter = project.module("jupiter").jupiter().inOrder().property("trimStackTrace", "true");
        // This Surefire trims traces unless it is told not to.
        FixtureModule junit4 = project.module("junit4").junit4().inOrder().property("surefire.version", "2.22.2");
        FixtureModule testng = project.module("testng").testng().inOrder();
        addShared(jupiter, "", "$1, $2");
        addShared(junit4, "@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) ", "$1, $2");
        addShared(testng, "", "$2, $1");
        jupiter.test("RowsTest", """
                @ParameterizedClass(name = "in {0}") @ValueSource(strings = {"EUR", "<b>, USD"})
                class RowsTest {
                    @Parameter String currency;
                    @Test @Disabled("until <Monday>") void later() {}
                    @Test void passes() {}
                    @ParameterizedTest(name = "{0} lines") @ValueSource(ints = {1, 2})
                    void row(int lines) {
                        assertAll(
                            () -> assertTrue(lines == 1 || currency.equals("EUR"), "too long"),
                            () -> assertEquals(1, currency.equals("EUR") ? 1 : lines));
                    }
                }""");
        junit4.test("RowsTest", """
                @org.junit.runner.RunWith(org.junit.runners.Parameterized.class) @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
                public class RowsTest {
                    @org.junit.runners.Parameterized.Parameters(name = "{0}") public static Object[] rows() { return new Object[] {"EUR", "<b>, USD"}; }
                    @org.junit.runners.Parameterized.Parameter public String currency;
                    @Test public void later() { Assume.assumeTrue("until <Monday>", currency.equals("EUR")); }
                    @Test public void row() { assertTrue("too long", currency.equals("EUR")); }
                }""");
        testng.test("RowsTest", """
                public class RowsTest {
                    @DataProvider public Object[][] rows() { return new Object[][] {{"EUR"}, {"<b>, USD"}}; }
                    @Test public void later() { throw new org.testng.SkipException("until <Monday>"); }
                    @Test(dataProvider = "rows") public void row(String currency) { assertTrue(currency.equals("EUR"), "too long"); }
                }""");
    }

    static void addBrokenModules(Fixture project) {
        project.module("typos").main("Typos", "\nclass Typos {\n    int count = \"<none>\";\n    Missing field;\n}");
        project.module("unready")
                .plugin(Xml.plugin(
                        "maven-resources-plugin:3.3.1",
                        Xml.executions(Xml.execution("validate", "copy-resources", ""))));
    }

    private static void addShared(FixtureModule module, String annotation, String order) {
        String tests = IntStream.rangeClosed(10, 21)
                .mapToObj(number -> "    @Test public void rate" + number + "() { check(); }\n")
                .collect(joining());
        module.dependsOn("shop")
                .uses("org.assertj:assertj-core:3.27.7", "org.hamcrest:hamcrest:3.0")
                .dependency(
                        Xml.dependency(
                                "com.google.truth:truth:1.4.5",
                                "<scope>test</scope><exclusions><exclusion><groupId>junit</groupId><artifactId>junit</artifactId></exclusion></exclusions>"))
                .test(
                        "ValuesTest",
                        "import shop.Rates; " + annotation
                                + VALUES.replaceAll("SWAP\\((.*) \\| (.*)\\)(?=\\); })", order))
                .test(
                        "CauseTest",
                        annotation
                                + "public class CauseTest {\n    void check() { shop.Rates.of(getClass().getPackageName()); }\n"
                                + tests + "}");
    }
}
