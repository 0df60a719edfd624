package dev.rune.provider.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanSelectionTest {
    private static final String CLASS = "[engine:junit-jupiter]/[class-template:a.ATest]";
    private static final List<String> METHODS =
            List.of("/[method:own()]", "/[nested-class:In]/[method:one()]", "/[nested-class:In]/[method:two()]");

    @Test
    void aParameterizedClassIsResumedByNamingEachMethodOfEachRow() {
        Set<String> done = Set.of(row(1) + METHODS.get(0), row(1) + METHODS.get(1));

        assertThat(select(Batch.of(List.of(address(CLASS))).without(done, Set.of())))
                .contains(row(1) + METHODS.get(2), row(2) + METHODS.get(0), row(3) + METHODS.get(1))
                .doesNotContainAnyElementsOf(done)
                .allMatch(id -> id.endsWith("()]"));
    }

    @Test
    void aNestedClassInTwoRowsIsAskedForByItsMethods() {
        Batch batch = Batch.of(List.of(address(row(1) + "/[nested-class:In]"), address(row(3) + "/[nested-class:In]")));

        assertThat(select(batch))
                .containsExactly(
                        row(1) + METHODS.get(1),
                        row(1) + METHODS.get(2),
                        row(3) + METHODS.get(1),
                        row(3) + METHODS.get(2));
    }

    @Test
    void anIdTellsTheClassThatRunsATestAndAllItsRows() {
        String id = "[engine:junit-platform-suite]/[suite:a.All]/" + row(2)
                + "/[nested-class:In]/[test-template:sum(a%2Bb) is(%5BI)]/[test-template-invocation:#3]";

        assertThat(List.of(JupiterIds.className(id), JupiterIds.method(id), JupiterIds.rows(id)))
                .containsExactly("a.ATest$In", "sum(a+b) is", "[2][3]");
    }

    private static Set<String> select(Batch batch) {
        PlanSelection selection =
                new PlanSelection(batch, METHODS.stream().map(CLASS::concat).toList());
        selection.offer(address(CLASS));
        return selection.ids;
    }

    private static String row(int number) {
        return CLASS + "/[class-template-invocation:#" + number + "]";
    }

    private static Address address(String selector) {
        return new Address("a.ATest", selector, 0, Address.Kind.CONTAINER);
    }
}
