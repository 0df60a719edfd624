package dev.rune.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rune.trace.use.Usage;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AttributionTest {
    private final Usage usage = new Usage();
    private final boolean[] seen = new boolean[10];
    private final Attribution attribution = new Attribution(usage, seen);

    @Test
    void whatATestMethodUsesIsItsOwnAndWhatASetUpUsesIsInheritedByLaterClasses() {
        use(0);
        attribution.loaded(9);
        runClass("A", () -> {}, () -> use(1));
        runClass("B", () -> use(2), () -> use(1));
        runClass("C", () -> {}, () -> attribution.loaded(3));

        assertThat(usage.own).containsOnly(entry("A", setOf(1)), entry("B", setOf(1, 2)), entry("C", setOf(3)));
        assertThat(usage.inherited)
                .containsOnly(entry("A", setOf(0)), entry("B", setOf(0, 2)), entry("C", setOf(0, 2)));
        assertThat(usage.beforeTests).isEqualTo(setOf(0));
    }

    @Test
    void parallelClassesShareWhatRunsWhileBothDo() {
        attribution.started(true, "a", "A");
        use(1);
        attribution.started(true, "b", "B");
        use(2);
        attribution.finished(true, "a", "A");
        use(3);
        attribution.finished(true, "b", "B");

        assertThat(usage.own).containsOnly(entry("A", setOf(1, 2)), entry("B", setOf(2, 3)));
    }

    @Test
    void anInitialiserKeepsWhatItUsedFromLaterClasses() {
        runClass(
                "A",
                () -> {
                    attribution.initialiserStarted("Outer");
                    use(1);
                    attribution.initialiserStarted("Inner");
                    use(2);
                    attribution.initialiserEnded("Inner");
                    attribution.initialiserEnded("Outer");
                },
                () -> use(3));
        runClass("B", () -> {}, () -> {});

        assertThat(usage.initialisers).containsOnly(entry("Outer", setOf(1, 2)), entry("Inner", setOf(2)));
        assertThat(usage.own.get("A")).isEqualTo(setOf(1, 2, 3));
        assertThat(usage.inherited.get("B")).isEqualTo(setOf());
    }

    @Test
    void anInitialiserThatThrowsHidesNothingFromLaterClasses() {
        runClass(
                "A",
                () -> {
                    attribution.initialiserStarted("Broken");
                    use(1);
                },
                () -> use(2));
        runClass("B", () -> use(3), () -> {});

        assertThat(usage.initialisers).containsOnly(entry("Broken", setOf(1)));
        assertThat(usage.inherited.get("B")).isEqualTo(setOf(1, 3));
    }

    @Test
    void aLazySingletonIsMadeOfWhatItsTestHadUsed() {
        runClass("A", () -> use(1), () -> {
            use(2);
            attribution.storedInStaticField(8, "Holder");
            use(3);
        });

        assertThat(usage.initialisers).containsOnly(entry("Holder", setOf(2)));
    }

    @Test
    void aTearDownAfterTheLastEventAndALibrarysReadCountToo() {
        attribution.started(true, "a", "A");
        attribution.usedForGood(1);
        attribution.finished(true, "a", "A");
        use(2);
        runClass("B", () -> {}, () -> {});

        assertThat(usage.inherited).containsOnly(entry("A", setOf(1, 2)), entry("B", setOf(1, 2)));
    }

    private void runClass(String name, Runnable setUp, Runnable test) {
        attribution.started(false, name, name);
        setUp.run();
        attribution.started(true, name + "#works", name);
        test.run();
        attribution.finished(true, name + "#works", name);
        attribution.finished(false, name, name);
    }

    /** Does what a probe does. */
    private void use(int number) {
        if (!seen[number]) {
            attribution.used(number);
        }
    }

    private static BitSet setOf(int... numbers) {
        BitSet set = new BitSet();
        IntStream.of(numbers).forEach(set::set);
        return set;
    }
}
