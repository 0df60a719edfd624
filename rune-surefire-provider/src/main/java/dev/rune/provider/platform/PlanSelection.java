package dev.rune.provider.platform;

import static java.util.Collections.emptyList;
import static java.util.Collections.singleton;
import static java.util.stream.Collectors.groupingBy;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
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

/** Finds the unique ids that run a batch. It uses only ids that discovery can resolve, as any other fails the request. */
final class PlanSelection {
    private static final Pattern NUMBERED = Pattern.compile("(\\[[^:\\]]+:#?)(\\d{1,9})]");

    private final Batch batch;
    private final Map<String, List<String>> wantedBelow = new HashMap<>();
    private final Map<String, List<String>> membersOfClass = new HashMap<>();
    private final Set<String> wanted = new HashSet<>();
    private final Set<String> begun;
    /** Maps each selector to its children that are done or begun. */
    private final Map<String, List<String>> children;

    final Set<String> ids = new LinkedHashSet<>();

    /** Takes the ids of the methods in parameterized classes, as discovery knows them. */
    PlanSelection(Batch batch, Collection<String> inTemplates) {
        for (String method : inTemplates) {
            Selectors.ancestors(singleton(method))
                    .forEach(outer -> membersOfClass
                            .computeIfAbsent(outer, first -> new ArrayList<>())
                            .add(method.substring(outer.length())));
        }
        this.batch = batch;
        batch.wanted.values().forEach(wanted::addAll);
        begun = Selectors.ancestors(batch.done);
        children = Stream.concat(batch.done.stream(), begun.stream()).collect(groupingBy(Selectors::parent));
        for (Set<String> selectors : batch.wanted.values()) {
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
        String id = leaf.selector;
        if (Selectors.isWithin(id, batch.done)) {
            return;
        }
        Set<String> ofOwner = batch.wanted.get(leaf.owner);
        boolean whole = (ofOwner != null && ofOwner.isEmpty()) || Selectors.isWithin(id, wanted);
        if (whole && !begun.contains(id)) {
            ids.add(id);
            return;
        }
        if (whole) {
            addRest(id);
        } else {
            wantedBelow.getOrDefault(id, emptyList()).forEach(this::addRest);
        }
    }

    /**
     * Adds the parts of a node that are not done. The methods in a row of a parameterized class are added one by one,
     * because Jupiter otherwise finds them in only one row.
     */
    private void addRest(String id) {
        if (Selectors.isWithin(id, batch.done)) {
            return;
        }
        List<String> members = membersOf(id);
        if (!begun.contains(id) && members.isEmpty()) {
            ids.add(id);
        } else if (!begun.contains(id)) {
            members.forEach(member -> ids.add(id + member));
        } else if (members.isEmpty() || id.substring(id.lastIndexOf('/')).contains("class-template:")) {
            addRemainingRows(id, Math.max(1, members.size()));
        } else {
            members.stream()
                    .map(member -> id + "/" + member.split("/", -1)[1])
                    .distinct()
                    .forEach(this::addRest);
        }
    }

    private List<String> membersOf(String id) {
        return membersOfClass.isEmpty()
                ? emptyList()
                : membersOfClass.getOrDefault(JupiterIds.withoutRowsOfClasses(id), emptyList());
    }

    private void addRemainingRows(String parent, int testsInRow) {
        Set<String> prefixes = new TreeSet<>();
        int last = 0;
        for (String child : children.getOrDefault(parent, emptyList())) {
            Matcher numbered = NUMBERED.matcher(child.substring(parent.length() + 1));
            if (numbered.matches()) {
                prefixes.add(numbered.group(1));
                last = Math.max(last, Integer.parseInt(numbered.group(2)));
            } else {
                addRest(child);
            }
        }
        // Dynamic tests with names instead of numbers were planned when registered, so the batch lists them.
        wantedBelow.getOrDefault(parent, emptyList()).forEach(this::addRest);
        if (prefixes.stream().anyMatch(prefix -> prefix.startsWith("[dynamic-"))) {
            // A factory numbers its tests and containers together.
            prefixes.addAll(Arrays.asList("[dynamic-test:#", "[dynamic-container:#"));
        }
        for (String prefix : prefixes) {
            IntStream.rangeClosed(prefix.endsWith("#") ? 1 : 0, last + Math.max(1, Batch.MAX_RESUMED_ROWS / testsInRow))
                    .forEach(row -> addRest(parent + "/" + prefix + row + "]"));
        }
    }
}
