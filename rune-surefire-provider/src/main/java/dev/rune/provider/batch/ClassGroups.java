package dev.rune.provider.batch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.scan.ClassFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the test classes that must share a JVM: nested ones, suites, TestNG's dependencies and resource locks. */
public final class ClassGroups {
    /** All classes with a resource lock are linked to this name, which no real class can have. */
    private static final String ANY_LOCK = "a lock";

    private final Map<String, String> towardsLeader = new HashMap<>();

    private ClassGroups() {}

    /** Groups the classes. The groups are in the order of their first classes. */
    public static Survey of(List<String> classes, ClassLoader loader) {
        return of(classes, new ClassFiles(loader));
    }

    public static Survey of(List<String> classes, ClassFiles files) {
        Map<String, ClassTraits> traits = new LinkedHashMap<>();
        String obstacle = "";
        for (String name : classes) {
            ClassTraits own = new ClassTraits(files, name);
            traits.put(name, own);
            if (!files.find(name).isPresent()) {
                // The framework decides whether an unreadable class is a failure, so the module is just not split.
                obstacle = "the annotations of " + name + " can't be read";
            } else if (!own.suiteWide.isEmpty()) {
                obstacle = name + " has TestNG's @" + own.suiteWide;
            }
        }
        ClassGroups groups = new ClassGroups();
        classes.forEach(name -> groups.link(name, TestCase.topLevel(name)));
        traits.forEach((name, own) -> groups.link(name, own, traits));
        return new Survey(
                new ArrayList<>(classes.stream()
                        .collect(groupingBy(groups::leader, LinkedHashMap::new, toList()))
                        .values()),
                obstacle);
    }

    private void link(String name, ClassTraits own, Map<String, ClassTraits> all) {
        if (own.locks) {
            link(name, ANY_LOCK);
        }
        own.namedClasses.stream()
                .filter(other -> !other.isEmpty())
                .forEach(other -> link(name, TestCase.topLevel(other)));
        for (String needed : own.neededGroups) {
            all.forEach((other, traits) -> {
                if (traits.groups.stream().anyMatch(group -> mayMatch(group, needed))) {
                    link(name, other);
                }
            });
        }
    }

    private static boolean mayMatch(String group, String pattern) {
        try {
            return group.equals(pattern) || group.matches(pattern);
        } catch (IllegalArgumentException noPattern) {
            return false;
        }
    }

    private void link(String one, String other) {
        if (!leader(one).equals(leader(other))) {
            towardsLeader.put(leader(one), leader(other));
        }
    }

    private String leader(String name) {
        String leader = name;
        while (towardsLeader.containsKey(leader)) {
            leader = towardsLeader.get(leader);
        }
        return leader;
    }
}
