package dev.rune.provider.platform;

import static java.util.Collections.emptySet;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Selectors;
import dev.rune.provider.surefire.Reflect;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.testng.annotations.Test;

/** Adds dependencies to a selection, because TestNG's engine refuses a method without those that it depends on. */
final class TestNgDependencies {
    private final List<TestIdentifier> methods;

    private TestNgDependencies(List<TestIdentifier> methods) {
        this.methods = methods;
    }

    /** Adds what the selected ids depend on, and drops those that depend on a test that ended a JVM. */
    static void complete(Set<String> selected, List<TestIdentifier> leaves, Set<String> culprits) {
        List<TestIdentifier> methods = leaves.stream()
                .filter(leaf -> leaf.getUniqueId().contains("[engine:testng]")
                        && leaf.getSource().orElse(null) instanceof MethodSource)
                .collect(toList());
        Set<String> withSelectedRows = methods.isEmpty() ? emptySet() : Selectors.ancestors(selected);
        Set<String> fatal = Selectors.ancestors(culprits);
        Set<String> allNeeded = new LinkedHashSet<>();
        for (TestIdentifier method : methods) {
            String id = method.getUniqueId();
            Set<String> needed = new LinkedHashSet<>();
            if (selected.contains(id) || withSelectedRows.contains(id)) {
                new TestNgDependencies(methods).collect(method, needed);
            }
            // The engine can't leave out one row, so a row that ended a JVM drops its whole method.
            if (fatal.contains(id)
                    || needed.stream()
                            .anyMatch(other -> fatal.contains(other) || Selectors.isWithin(other, culprits))) {
                selected.removeIf(other -> other.equals(id) || Selectors.isBelow(other, id));
            } else {
                allNeeded.addAll(needed);
            }
        }
        selected.removeIf(id -> Selectors.isWithin(id, allNeeded));
        selected.addAll(allNeeded);
    }

    private void collect(TestIdentifier dependent, Set<String> needed) {
        MethodSource source = sourceOf(dependent);
        Class<?> type = Reflect.load(source.getClassName());
        List<Test> annotations = Stream.concat(
                        Stream.of(type),
                        Arrays.stream(type.getMethods())
                                .filter(method -> method.getName().equals(source.getMethodName())))
                .map(element -> element.getAnnotation(Test.class))
                .filter(Objects::nonNull)
                .filter(test -> test.dependsOnMethods().length + test.dependsOnGroups().length > 0)
                .collect(toList());
        for (Test annotation : annotations) {
            for (TestIdentifier other : methods) {
                if (isNamedIn(annotation, source, other) && needed.add(other.getUniqueId())) {
                    collect(other, needed);
                }
            }
        }
    }

    /** True if the annotation depends on the other method. Groups are matched against tags, which the engine makes of them. */
    private static boolean isNamedIn(Test annotation, MethodSource dependent, TestIdentifier other) {
        MethodSource source = sourceOf(other);
        String qualified = source.getClassName() + "." + source.getMethodName();
        boolean sameClass = source.getClassName().equals(dependent.getClassName());
        return Arrays.stream(annotation.dependsOnMethods())
                        .anyMatch(name -> qualified.equals(name)
                                || (sameClass && source.getMethodName().matches(name)))
                || Arrays.stream(annotation.dependsOnGroups())
                        .anyMatch(group -> other.getTags().stream()
                                .anyMatch(tag -> tag.getName().matches(group)));
    }

    private static MethodSource sourceOf(TestIdentifier method) {
        return (MethodSource) method.getSource().orElseThrow(IllegalStateException::new);
    }
}
