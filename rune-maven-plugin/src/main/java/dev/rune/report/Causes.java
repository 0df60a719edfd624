package dev.rune.report;

import static java.util.stream.Collectors.toList;

import dev.rune.report.failure.Explanation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sorts a run's failures by their causes. */
final class Causes {
    private final Map<String, Cause> byKey = new LinkedHashMap<>();
    private final Map<String, Integer> causesAtSite = new HashMap<>();
    private final Map<List<Object>, Set<Cause>> byWhatBroke = new HashMap<>();

    /** Returns the failure's cause, whose last failure it now is. */
    Cause add(Clues clues) {
        Failure failure = clues.failure;
        Explanation why = clues.why;
        Cause cause = why.echoes().stream()
                .map(broken -> byWhatBroke.getOrDefault(List.of(failure.execution, broken), Set.of()))
                .filter(suspects -> suspects.size() == 1)
                .flatMap(Set::stream)
                .findFirst()
                .orElseGet(() -> byKey.computeIfAbsent(
                        clues.key,
                        first -> new Cause(causesAtSite.merge(why.site(), 1, Integer::sum) - 1, why.isAssertion())));
        cause.failures.add(failure);
        why.broke()
                .forEach(broken -> byWhatBroke
                        .computeIfAbsent(List.of(failure.execution, broken), first -> new HashSet<>())
                        .add(cause));
        return cause;
    }

    void withdraw(Execution execution) {
        byKey.values().forEach(cause -> cause.failures.removeIf(failure -> failure.execution == execution));
        byKey.values().removeIf(cause -> cause.failures.isEmpty());
        byWhatBroke.keySet().removeIf(key -> key.contains(execution));
    }

    /** Returns the causes. Exceptions come first, since they point at the fault itself, and then those of the most failures. */
    List<Cause> all() {
        return byKey.values().stream()
                .sorted(Comparator.<Cause, Boolean>comparing(cause -> cause.isAssertion)
                        .thenComparing(cause -> -cause.failures.size()))
                .collect(toList());
    }

    /** What a failure is sorted by. */
    static final class Clues {
        private final Failure failure;
        private final Explanation why;
        private final String key;

        Clues(Failure failure) {
            this.failure = failure;
            why = failure.explain();
            key = failure.result.status() + " " + failure.result.flake().polluterNames() + " " + why.cause();
        }
    }
}
