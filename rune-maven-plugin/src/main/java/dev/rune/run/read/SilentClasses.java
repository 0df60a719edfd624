package dev.rune.run.read;

import dev.rune.model.TestCase;
import dev.rune.scan.ClassFile;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.Framework;
import dev.rune.scan.TestMethods;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The classes that have test annotations, although a whole run has seen none of their tests. */
public final class SilentClasses {
    private static final Map<Framework, String> ENGINES = Map.of(
            Framework.JUPITER,
                    "Add org.junit.jupiter:junit-jupiter-engine, with a Surefire that is recent enough for it.",
            Framework.JUNIT_4,
                    "Add org.junit.vintage:junit-vintage-engine, or use the annotations of the module's other tests.",
            Framework.TESTNG,
                    "Add org.junit.support:testng-engine, or use the annotations of the module's other tests.");

    private final ClassFiles files;
    private final List<String> all;
    private final Set<String> seen = new HashSet<>();
    private final Map<String, Set<Framework>> silent = new TreeMap<>();

    /** {@code seenClasses} are the classes and owners of the tests that ran or were discovered. */
    public SilentClasses(ClassFiles files, List<String> all, Set<String> seenClasses) {
        this.files = files;
        this.all = all;
        seenClasses.forEach(name -> seen.addAll(List.of(name, TestCase.topLevel(name))));
        all.stream()
                .filter(name -> !seen.contains(name))
                .flatMap(name -> files.find(name).stream())
                .forEach(this::examine);
    }

    public boolean isEmpty() {
        return silent.isEmpty();
    }

    /**
     * A sentence for each class that nobody meant to leave out, with the cause and the remedy.
     *
     * @param tagged whether the POM chooses tests by tag, group, engine or method
     */
    public List<String> explain(Predicate<String> candidate, Predicate<String> deliberate, boolean tagged) {
        Set<String> used = new HashSet<>();
        Set<Framework> running = EnumSet.noneOf(Framework.class);
        for (String name : all) {
            files.find(name).ifPresent(type -> used.addAll(type.uses()));
            running.addAll(seen.contains(name) ? new TestMethods(files, name).frameworks : Set.of());
        }
        List<String> warnings = new ArrayList<>();
        silent.forEach((name, frameworks) -> {
            String outermost = TestCase.topLevel(name);
            boolean taken = candidate.test(name);
            // A class that another uses is left out on purpose: it is a base, a suite's member or a test's sample.
            if (taken || !(used.contains(name) || deliberate.test(name) || deliberate.test(outermost))) {
                Framework framework = frameworks.iterator().next();
                cause(name, framework, taken, running, tagged)
                        .ifPresent(cause ->
                                warnings.add(name + " has " + framework.title + " tests that never run: " + cause));
            }
        });
        return warnings;
    }

    private Optional<String> cause(
            String name, Framework framework, boolean candidate, Set<Framework> running, boolean tagged) {
        if (files.find(name).orElseThrow().isInner()) {
            return Optional.of("it is an inner class without @Nested. Add that annotation.");
        }
        if (!candidate) {
            return Optional.of(
                    name.contains("$")
                            ? "Surefire's includes and excludes leave out this static nested class. Make it a top-level class, or an inner one with @Nested."
                            : "no include pattern takes its name. Name it like the other tests, or add it to Surefire's includes.");
        }
        if (!running.contains(framework) && !(tagged && running.isEmpty())) {
            return tagged && framework == Framework.JUPITER
                    ? Optional.empty()
                    : Optional.of("no engine of this module takes them. " + ENGINES.get(framework));
        }
        return tagged
                ? Optional.empty()
                : Optional.of(
                        "its engine finds no test in it. Check that its methods are not private or static, and return nothing.");
    }

    private void examine(ClassFile type) {
        if (!type.isConcrete() || isNested(type)) {
            return;
        }
        Set<Framework> frameworks = EnumSet.noneOf(Framework.class);
        for (ClassFile member : files.family(type.name)) {
            if (member.name.equals(type.name) || isNested(member)) {
                TestMethods methods = new TestMethods(files, member.name);
                frameworks.addAll(methods.isIgnored() ? Set.of() : methods.frameworks);
            }
        }
        if (!frameworks.isEmpty()) {
            silent.put(type.name, frameworks);
        }
    }

    /** True for an inner class with {@code @Nested}, which runs with the class around it. */
    private boolean isNested(ClassFile type) {
        return type.isInner()
                && files.expand(type.annotations).stream()
                        .anyMatch(annotation -> annotation.type.equals("org.junit.jupiter.api.Nested"));
    }
}
