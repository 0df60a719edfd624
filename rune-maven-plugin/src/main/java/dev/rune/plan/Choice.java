package dev.rune.plan;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.TestCase;
import dev.rune.report.Division;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One execution's tests while selectors narrow them. The planner then makes a {@link TestPlan} of it. */
public final class Choice {
    final Inventory found;
    final Set<String> leftOut = new TreeSet<>();

    /** The tests that are still chosen, where they are known one by one. */
    final List<TestCase> tests = new ArrayList<>();

    final List<String> notices = new ArrayList<>();

    /** Why no test is left, once that is so. */
    Optional<String> whyEmpty = Optional.empty();

    /** Why an earlier run can't stand in for this one. */
    Optional<String> whyRealRun = Optional.empty();

    /** True if a selector that is not always partial has left tests out of this execution. */
    boolean isPartial;

    /** True if the tests are skipped although they may be impacted, because the next build runs them all. */
    boolean isPutOff;

    /** The top-level classes that are to run first, in this order. */
    List<String> order = List.of();

    /** Why each of some top-level classes is chosen. */
    final Map<String, String> reasons = new LinkedHashMap<>();

    Batch bounds = Batch.ASSIGNED;
    List<Address> failedBefore = List.of();

    @Nullable
    Division division;

    NameSearch search = new NameSearch(NameFilter.ALL);

    Choice(Inventory found) {
        this.found = found;
        if (found.tests == null) {
            leftOut.addAll(found.claimed);
        } else {
            found.tests.stream()
                    .filter(test -> !found.claimed.contains(test.className))
                    .forEach(tests::add);
        }
    }

    /**
     * Leaves out the groups of classes that are not wanted.
     *
     * @param why completes "is skipped: ", for an execution of which nothing is left
     */
    public void keepGroups(Predicate<List<String>> wanted, String why) {
        found.groups.stream().filter(wanted.negate()).forEach(leftOut::addAll);
        tests.removeIf(test -> leftOut.contains(test.unit()));
        if (!found.is(Inventory.Trait.INCOMPLETE) && found.groups.stream().allMatch(leftOut::containsAll)) {
            skip(why);
        }
    }

    /** Leaves out all tests. The first reason stands. */
    public void skip(String why) {
        whyEmpty = whyEmpty.or(() -> Optional.of(why));
    }

    boolean isLeftOut(List<String> group) {
        return whyEmpty.isPresent() || (!group.isEmpty() && leftOut.containsAll(group));
    }
}
