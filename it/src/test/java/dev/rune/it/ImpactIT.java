package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.Xml;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** ImpactRecordTest has the kinds of change, and AttributionTest whom a use counts for. */
class ImpactIT extends FixtureCase {
    private static final String CART = """
            public class Cart {
                public int add(int a, int b) { return %s; }
                public int remove(int a, int b) { return a - b; }
            }""";
    private static final String RATES =
            "public class Rates { public static final Integer VAT = compute(); static int compute() { return %s; } }";

    @Test
    void eachChangeRunsTheClassesThatUsedItAndStaysOwedUntilThen() throws Exception {
        project.environment("RUNE_EXPLAIN", "true");
        FixtureModule core = project.module("core")
                .jupiter()
                .plugin(Xml.plugin(
                        "org.jacoco:jacoco-maven-plugin:0.8.16",
                        Xml.executions(Xml.execution("", "prepare-agent", ""))))
                .file("src/main/java/module-info.java", "module core { exports core; }")
                .file("words.txt", "one")
                .main("Cart", CART.formatted("a + b"))
                .main("Rates", RATES.formatted("20"))
                .testThat("AddTest", "assertEquals(3, new Cart().add(1, 2));")
                .testThat("RemoveTest", "assertEquals(1, new Cart().remove(2, 1));")
                .testThat("VatTest", "assertEquals(20, Rates.VAT);")
                .testThat("VatAgainTest", "assertEquals(20, Rates.VAT);");
        project.module("shop")
                .dependsOn("core")
                .junit4()
                .uses("org.mockito:mockito-core:5.20.0")
                .test("TillTest", classic("TillTest", "assertEquals(4, new core.Cart().add(2, 2));"))
                .test(
                        "MockTest",
                        classic("MockTest", "assertEquals(0, org.mockito.Mockito.mock(core.Cart.class).add(1, 1));"))
                .test("ShapeTest", classic("ShapeTest", "assertEquals(1, Main.class.getDeclaredMethods().length);"));
        project.module("words")
                .testng()
                .test(
                        "ReadTest",
                        classic("ReadTest", "assertEquals(Files.readString(Path.of(\"../core/words.txt\")), \"one\");"))
                .test("IdleTest", classic("IdleTest", ""));
        Build first = impacted().succeeded();
        assertThat(first.results()).hasSize(9);
        assertThat(first.log()).contains("core runs in full: it has no record yet");
        project.commit();

        project.write("core/words.txt", "two");
        assertThat(project.mvn("-q", "rune:affected", "-Drune.affected=HEAD")
                        .succeeded()
                        .printed())
                .containsExactly(":core,:shop,:words");

        // Moved lines are no change, and the record outlives target/.
        core.main("Cart", "\n\n" + CART.formatted("a * b")).main("Rates", RATES.formatted("10 + Integer.valueOf(10)"));
        Build narrowed = impacted("clean", "-Drune.filter=VatTest,AddTest").failed();
        assertThat(narrowed.results())
                .containsExactlyInAnyOrder("core.AddTest#works failed", "core.VatTest#works passed");
        assertThat(narrowed.log())
                .contains(
                        "core: 3 of 4 test classes impacted, 1 left out",
                        "core.AddTest runs: core.Cart#add has changed",
                        "core.VatTest runs: core.Rates#compute has changed");

        core.main("Cart", CART.formatted("b + a"));
        project.write("core/words.txt", "one ");
        Build owed = impacted("-Drune.failFast=false").failed();
        assertThat(owed.results())
                .containsSubsequence("core.AddTest#works passed", "core.VatAgainTest#works passed")
                .containsExactlyInAnyOrder(
                        "core.AddTest#works passed",
                        "core.VatAgainTest#works passed",
                        "shop.TillTest#works passed",
                        "words.ReadTest#works failed");
        assertThat(owed.log())
                .contains("AddTest runs: it failed last time", "ReadTest runs: core/words.txt has changed");

        project.module("shop").property("any", "change");
        assertThat(project.mvn("-q", "rune:list", "-Drune.impacted").succeeded().printed())
                .containsExactlyInAnyOrder(
                        "shop.TillTest#works", "shop.MockTest#works", "shop.ShapeTest#works", "words.ReadTest#works");
    }

    @Test
    @Tag("matrix")
    void parallelClassesAndSetUpsThatOthersShareAreNotMissed() throws Exception {
        FixtureModule core = project.module("core")
                .jupiter()
                .surefire(
                        "<properties><configurationParameters>junit.jupiter.execution.parallel.enabled=true\n"
                                + "junit.jupiter.execution.parallel.mode.classes.default=concurrent</configurationParameters></properties>")
                .main("Cart", CART.formatted("a + b"))
                .testThat("OneTest", "assertEquals(1, new Cart().remove(2, 1));")
                .testThat("TwoTest", "assertEquals(3, new Cart().add(1, 2));");
        project.module("shop")
                .dependsOn("core")
                .jupiter()
                .inOrder()
                .main(
                        "Context",
                        "class Context { static final java.util.Properties BEANS = new java.util.Properties(); }")
                .test("ATest", """
                        class ATest {
                            @BeforeAll static void start() { Context.BEANS.put("sum", new core.Cart().add(1, 2)); }
                            @Test void works() {}
                        }""")
                .testThat("BTest", "assertEquals(3, Context.BEANS.get(\"sum\"));");
        project.module("made")
                .dependsOn("core")
                .testng()
                .test(
                        "FactoryTest",
                        "public class FactoryTest { @Factory public Object[] make() { return new Object[] {new Made()}; } }")
                .test("Made", classic("Made", "assertEquals(new core.Cart().add(1, 2), 3);"));
        project.module("child")
                .jupiter()
                .testThat("ProcessTest", "new ProcessBuilder(\"true\").start().waitFor();")
                .testThat("IdleTest", "");
        project.mvn("verify").succeeded();
        assertThat(project.home().resolve("history/impact")).doesNotExist();
        project.mvn("verify", "-Drune.impacted").succeeded();

        core.main("Cart", CART.formatted("a * b"));
        assertThat(project.mvn("verify", "-Drune.impacted", "-Drune.failFast=false")
                        .failed()
                        .results())
                .contains(
                        "core.TwoTest#works failed",
                        "made.Made#works failed",
                        "shop.BTest#works failed",
                        "child.ProcessTest#works passed")
                .doesNotContain("child.IdleTest#works passed");
    }

    private Build impacted(String... more) throws Exception {
        return project.mvn(Stream.concat(Stream.of(more), Stream.of("rune:test", "-Drune.impacted"))
                .toArray(String[]::new));
    }

    private static String classic(String name, String statements) {
        return "public class " + name + " { @Test public void works() throws Exception { " + statements + " } }";
    }
}
