package dev.rune.run.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Address;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LostRowsTest {
    @Test
    void aMethodHasLostRowsIfOneRanInTwoJvms() {
        assertThat(lost("junit-jupiter", "a", "b", "a")).containsExactly("A#rows");
        assertThat(lost("junit-jupiter", "a", "b", "c")).isEmpty();
        assertThat(lost("junit-jupiter", "same", "same", "same")).isEmpty();
    }

    @Test
    void testNgsEngineLosesTheRestOfTheMethod() {
        assertThat(lost("testng", "a")).containsExactly("A#rows");
    }

    /** The first row ends its JVM. */
    private static List<String> lost(String engine, String... names) {
        List<TestResult> results = IntStream.range(0, names.length)
                .mapToObj(row -> {
                    String id = "[engine:" + engine + "]/[class:A]/[template:rows]/[row:#" + row + "]";
                    Address address = new Address("A", id, names[row].hashCode(), Address.Kind.TEST);
                    return new TestResult(new TestCase(id, "A", "A", "rows[" + row + "]", address), List.of(), 0);
                })
                .toList();
        LostRows rows = new LostRows();
        rows.blame(results.get(0).test);
        rows.resumedWithout(Set.of(results.get(0).test.id));
        return rows.among(results).stream().map(TestCase::fullName).toList();
    }
}
