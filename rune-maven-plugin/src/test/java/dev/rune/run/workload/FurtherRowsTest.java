package dev.rune.run.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FurtherRowsTest {
    private static final String METHOD = "[engine:e]/[class:A]/[test-template:rows(int)]";
    private static final Address ALL = new Address("A", METHOD, 0, Address.Kind.CONTAINER);

    @Test
    void aResumedMethodGoesOnOnlyIfItsRowsReachedTheLimit() {
        assertThat(after(10).rest()).isNull();

        Batch rest = after(Batch.MAX_RESUMED_ROWS).rest();
        assertThat(rest.wanted.get("A")).containsExactly(METHOD);
        assertThat(rest.done).hasSize(1 + Batch.MAX_RESUMED_ROWS).doesNotContain(METHOD);
    }

    private static FurtherRows after(int rows) {
        FurtherRows further = new FurtherRows(Batch.of(List.of(ALL)).without(Set.of(row(1)), Set.of()));
        IntStream.range(2, 2 + rows)
                .forEach(number -> further.finished(new Address("A", row(number), 0, Address.Kind.TEST)));
        further.finished(ALL);
        return further;
    }

    private static String row(int number) {
        return METHOD + "/[test-template-invocation:#" + number + "]";
    }
}
