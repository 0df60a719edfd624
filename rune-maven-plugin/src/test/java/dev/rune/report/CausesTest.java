package dev.rune.report;

import static dev.rune.Results.at;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.report.failure.Explanation;
import dev.rune.report.failure.Thrown;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CausesTest {
    private final Execution core = Results.withSources();
    private final Causes causes = new Causes();

    @Test
    void theRootCauseIsFoundThroughWrappersThreadsAndMessagesThatQuoteTraces() {
        Throwable root =
                at(new IOException("two\nlines"), "java.io.File.open:1", "shop.Store.load:7", "java.lang.Thread.run:1");
        Throwable quoting = at(
                new IllegalStateException("\n\tat shop.Other.run(Other.java:1)\nCaused by: x.Y", root),
                "shop.Cart.total:12",
                "shop.CartTest.adds:3");
        quoting.addSuppressed(
                at(new Error("on close", at(new Error("inner"), "shop.Store.close:9")), "shop.Cart.total:13"));

        Explanation why = failure("adds", quoting).explain();

        assertThat(why.root.type() + " " + why.root.message()).isEqualTo("java.io.IOException two\nlines");
        assertThat(why.place().orElseThrow()).hasToString("src/shop/Store.java:7");
        assertThat(why.ownFrame().orElseThrow()).hasToString("shop.CartTest.adds(CartTest.java:3)");
        assertThat(why.others).extracting(Thrown::message).containsExactly("inner");
    }

    @Test
    void aTraceInACausesMessageIsNoPartOfTheTraceAndStaysAsItIsInSurefiresFiles() {
        String quoted = "it said:\n\tat shop.Other.run(Other.java:1)\nCaused by: x.Y: other\nthe end";

        Explanation why = failure("adds", new Error(at(new IOException(quoted), "shop.Store.load:7")))
                .explain();

        assertThat(why.root.type()).isEqualTo("java.io.IOException");
        assertThat(why.root.message()).endsWith("the end");
        assertThat(why.place().orElseThrow()).hasToString("src/shop/Store.java:7");
        assertThat(why.attempt.problem.reportedTrace()).contains(quoted);
    }

    @Test
    void aRootCauseThatEndsInSharedFramesGetsThemBack() {
        Throwable root = at(new Error(), "lib.Json.parse:1", "shop.CartTest.adds:3");

        assertThat(failure("adds", at(new Error(root), "lib.Json.read:2", "shop.CartTest.adds:3"))
                        .explain()
                        .place()
                        .orElseThrow())
                .hasToString("src/shop/CartTest.java:3");
    }

    @Test
    void anExceptionIsKnownByItsPlaceAndAnAssertionAlsoByWhatDiffers() {
        add("a", at(new AssertionError("expected:<1> but was:<2>"), "shop.Checks.same:5", "shop.CartTest.a:1"));
        add("b", at(new AssertionError("expected:<1> but was:<3>"), "shop.Checks.same:5", "shop.CartTest.b:2"));
        add("c", at(new AssertionError("expected:<1> but was:<3>"), "shop.Checks.same:5", "shop.CartTest.c:3"));
        add("d", at(new IllegalStateException("for d"), "shop.Cart.total:12", "shop.CartTest.d:4"));
        add("e", new Error(at(new IllegalStateException("for e"), "shop.Cart.total:12", "shop.CartTest.e:5")));
        add("f", at(new IllegalStateException("for d"), "shop.Cart.total:13", "shop.CartTest.f:6"));

        assertThat(names()).containsExactly("de", "f", "bc", "a");

        causes.withdraw(core);
        assertThat(names()).isEmpty();
    }

    @Test
    void aFailureThatOnlyEchoesAnEarlierOneJoinsIt() {
        add("a", new ExceptionInInitializerError(at(new IllegalStateException("no rate"), "shop.Rates.<clinit>:4")));
        add("b", at(new NoClassDefFoundError("Could not initialize class shop.Rates"), "shop.CartTest.b:2"));
        add(
                "c",
                new NoClassDefFoundError("Could not initialize class shop.Rates")
                        .initCause(at(
                                new ExceptionInInitializerError(
                                        "Exception java.lang.IllegalStateException: no rate [in thread \"main\"]"),
                                "shop.Rates.<clinit>:4")));
        add(
                "d",
                at(new IllegalStateException(
                        "Failed to load ApplicationContext", at(new Error("no bean"), "lib.Beans.get:1"))));
        add("e", at(new IllegalStateException("ApplicationContext failure threshold (1) exceeded"), "lib.Cache.get:1"));

        assertThat(names()).containsExactly("abc", "de");
    }

    private void add(String name, Throwable thrown) {
        causes.add(new Causes.Clues(failure(name, thrown)));
    }

    private Failure failure(String name, Throwable thrown) {
        return new Failure(core, Results.failed(name, thrown));
    }

    private List<String> names() {
        return causes.all().stream()
                .map(cause -> cause.failures.stream()
                        .map(failure -> failure.result.test.name)
                        .collect(joining()))
                .toList();
    }
}
