package dev.rune.provider.platform;

import static java.util.Collections.emptyList;
import static java.util.Collections.singleton;
import static java.util.stream.Collectors.toCollection;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the unique ids that run a batch, among those that discovery knows. An unknown one would fail the request. */
final class PlanSelection {
    private static final Pattern NUMBERED = Pattern.compile("(\\[[^:\\]]+:#?)(\\d{1,9})]");

    private final Batch batch;
    private final Map<String, List<String>> wantedBelow = new HashMap<>();
    private final Set<String> wanted = new HashSet<>();
    private final Set<String> begun;
    private final Set<String> ids = new LinkedHashSet<>();

    PlanSelection(Batch batch) {
        this.batch = batch;
        batch.wanted().values().forEach(wanted::addAll);
        begun = Selectors.ancestors(batch.done());
        for (Set<String> selectors : batch.wanted().values()) {
            for (String selector : selectors) {
                Selectors.ancestors(singleton(selector))
                        .forEach(outer -> wantedBelow
                                .computeIfAbsent(outer, first -> new ArrayList<>())
                                .add(selector));
            }
        }
    }

    /** True for a row or a dynamic test, whose id is its position. */
    static boolean isNumbered(String id) {
        return NUMBERED.matcher(id.substring(id.lastIndexOf('/') + 1)).matches();
    }

    /** Takes the leaves of the discovered plan, in their order. */
    void offer(Address leaf) {
        String id = leaf.selector();
        if (Selectors.isWithin(id, batch.done())) {
            return;
        }
        Set<String> ofOwner = batch.wanted().get(leaf.owner());
        boolean whole = (ofOwner != null && ofOwner.isEmpty()) || Selectors.isWithin(id, wanted);
        if (whole && !begun.contains(id)) {
            ids.add(id);
            return;
        }
        ids.addAll(wantedBelow.getOrDefault(id, emptyList()));
        if (whole) {
            addRemainingRows(id);
        }
    }

    Set<String> ids() {
        return ids;
    }

    private void addRemainingRows(String parent) {
        Set<String> children = Stream.concat(batch.done().stream(), begun.stream())
                .filter(id -> Selectors.parent(id).equals(parent))
                .collect(toCollection(TreeSet::new));
        Set<String> prefixes = new TreeSet<>();
        TreeSet<Integer> taken = new TreeSet<>();
        for (String child : children) {
            Matcher numbered = NUMBERED.matcher(child.substring(parent.length() + 1));
            if (numbered.matches()) {
                prefixes.add(numbered.group(1));
                taken.add(Integer.valueOf(numbered.group(2)));
            }
            if (begun.contains(child)) {
                addRemainingRows(child);
            }
        }
        if (prefixes.stream().anyMatch(prefix -> prefix.startsWith("[dynamic-"))) {
            // A factory numbers its tests and containers together.
            prefixes.addAll(Arrays.asList("[dynamic-test:#", "[dynamic-container:#"));
        }
        Set<String> members = membersOfRepeatedClass(children);
        for (String prefix : prefixes) {
            IntStream.rangeClosed(
                            prefix.endsWith("#") ? 1 : 0,
                            taken.last() + Math.max(1, Batch.MAX_RESUMED_ROWS / members.size()))
                    .filter(row -> !taken.contains(row))
                    .forEach(row -> members.forEach(member -> ids.add(parent + "/" + prefix + row + "]" + member)));
        }
    }

    /** Jupiter finds no tests in a row of a parameterized class that is asked for beside part of another. So they are named. */
    private Set<String> membersOfRepeatedClass(Set<String> rows) {
        Set<String> members = Stream.of(batch.done(), begun, wanted)
                .flatMap(Set::stream)
                .filter(id -> rows.contains(Selectors.parent(id)) && !isNumbered(id))
                .map(id -> id.substring(id.lastIndexOf('/')))
                .collect(toCollection(TreeSet::new));
        return members.isEmpty() ? singleton("") : members;
    }
}
