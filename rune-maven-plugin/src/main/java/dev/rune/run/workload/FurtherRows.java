package dev.rune.run.workload;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the methods that may have more rows, since a batch that resumes a method asks for only a limited number. */
final class FurtherRows {
    private final Batch batch;
    private final Set<String> resumed;
    private final Set<String> done;
    private final Map<String, Integer> results = new HashMap<>();
    private final Map<String, Address> full = new HashMap<>();

    FurtherRows(Batch batch) {
        this.batch = batch;
        resumed = Selectors.ancestors(batch.done);
        done = new HashSet<>(batch.done);
    }

    void finished(Address address) {
        if (resumed.isEmpty()) {
            return;
        }
        String parent = Selectors.parent(address.selector);
        if (resumed.contains(parent)) {
            done.add(address.selector);
        }
        while (!parent.isEmpty() && !resumed.contains(parent)) {
            parent = Selectors.parent(parent);
        }
        // Half the limit counts as full, since a row of a class has several tests and may not reach it exactly.
        if (address.isRow()
                && !address.isContainer()
                && parent.length() >= address.allRows().selector.length()
                && results.merge(parent, 1, Integer::sum) == Batch.MAX_RESUMED_ROWS / 2) {
            full.put(parent, address);
        }
    }

    /** Returns a batch for the further rows, or null if no method came near the limit. */
    @Nullable
    Batch rest() {
        if (full.isEmpty()) {
            return null;
        }
        done.removeAll(full.keySet());
        done.removeAll(Selectors.ancestors(full.keySet()));
        List<Address> methods = full.values().stream().map(Address::allRows).collect(toList());
        return Batch.of(methods).without(done, batch.culprits);
    }
}
