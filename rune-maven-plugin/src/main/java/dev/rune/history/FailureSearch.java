package dev.rune.history;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import dev.rune.model.TestResult;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the remembered failures that {@code rune.failed} has missed, because rows moved or tests were renamed. */
public final class FailureSearch {
    private final List<Address> remembered;
    private final Set<String> selectors = new HashSet<>();
    private final Set<String> owners = new HashSet<>();
    private final Set<Long> fingerprints = new HashSet<>();
    private final Set<String> red = new HashSet<>();
    private final Set<String> fatal = new HashSet<>();

    /** Takes the addresses of {@link FailedTests#remembered}, and the results so far. */
    public FailureSearch(List<Address> remembered, List<TestResult> results) {
        this.remembered = remembered;
        for (TestResult result : results) {
            Address address = result.test.address;
            selectors.add(address.selector);
            owners.add(address.owner);
            fingerprints.add(address.fingerprint);
            if (result.status().isRed()) {
                red.add(address.selector);
            }
            if (result.decisive().outcome.isFatal()) {
                fatal.add(address.selector);
            }
        }
        selectors.remove("");
    }

    /** Returns the methods whose failed rows may have moved. A row without a name counts unless it failed again. */
    public List<Address> methodsOfMissedRows() {
        return remembered.stream()
                .filter(Address::isRow)
                .filter(row ->
                        row.fingerprint != 0 ? !fingerprints.contains(row.fingerprint) : !red.contains(row.selector))
                .map(Address::allRows)
                .collect(toList());
    }

    /** Returns the remembered tests of whose method nothing has run. Such a test may have been renamed or moved. */
    public List<Address> lost() {
        Set<String> reached = Selectors.ancestors(selectors);
        reached.addAll(selectors);
        return remembered.stream()
                .filter(test -> test.selector.isEmpty()
                        ? !owners.contains(test.owner)
                        : !reached.contains(test.allRows().selector) && !Selectors.isWithin(test.selector, selectors))
                .collect(toList());
    }

    /** Returns the batch without the tests that have a result already. */
    public Batch restOf(Batch batch) {
        return batch.without(selectors, fatal);
    }
}
