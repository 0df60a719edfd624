package dev.rune.inputs.impact;

import dev.rune.scan.ClassCode;
import dev.rune.trace.Access;
import dev.rune.trace.use.Usage;
import dev.rune.trace.use.Use;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Completes what one JVM saw of each test class. A JVM loads and initialises a class only once, so later users show
 * only in their code: a method uses the classes that it names, and a class uses its supertypes, the annotations and enums in its declarations, and
 * whatever filled its static fields.
 */
final class Reach {
    /** The JVM's uses, followed by those that are found here. The sets hold positions in this list. */
    final List<Use> uses;

    private final Usage usage;
    private final ProjectClasses classes;
    private final Map<Use, Integer> numbers = new HashMap<>();
    private final Map<Integer, BitSet> consequences = new HashMap<>();

    /** These uses count for those who made them, and not for every later class. */
    private final BitSet notInherited = new BitSet();

    /** For a test class or a supertype of one, its methods that ran outside any test method. */
    private final Map<String, BitSet> setUps = new HashMap<>();

    Reach(Usage usage, ProjectClasses classes) {
        this.usage = usage;
        this.classes = classes;
        uses = new ArrayList<>(usage.uses);
        Set<String> testCode = new HashSet<>();
        usage.own.keySet().forEach(name -> addWithSupertypes(name.replace('.', '/'), testCode));
        usage.own.keySet().forEach(name -> testCode.addAll(nestOf(name)));
        BitSet outsideTests = new BitSet();
        usage.inherited.values().forEach(outsideTests::or);
        for (int number = 0; number < uses.size(); number++) {
            Use use = uses.get(number);
            numbers.put(use, number);
            // Otherwise a new test method would impact every class that happened to run later.
            boolean isTestCode =
                    (use.kind == Use.Kind.METHOD || use.kind == Use.Kind.CLASS) && testCode.contains(use.subject);
            notInherited.set(number, isTestCode || use.detail.equals(Access.Kind.OUTSIDE.name()));
            if (isTestCode && outsideTests.get(number)) {
                setUps.computeIfAbsent(use.subject, first -> new BitSet()).set(number);
            }
        }
    }

    /** Returns all that a top-level test class depends on. One that had no test depends on the discovery of tests. */
    BitSet of(String testClass) {
        BitSet open = (BitSet)
                usage.inherited.getOrDefault(testClass, usage.beforeTests).clone();
        open.andNot(notInherited);
        open.or(usage.own.getOrDefault(testClass, new BitSet()));
        nestOf(testClass).forEach(name -> addClass(name, open));
        BitSet reached = new BitSet();
        while (!open.isEmpty()) {
            reached.or(open);
            BitSet next = new BitSet();
            open.stream().forEach(number -> next.or(consequences.computeIfAbsent(number, this::consequencesOf)));
            next.andNot(reached);
            open.clear();
            open.or(next);
        }
        return reached;
    }

    private BitSet consequencesOf(int number) {
        Use use = uses.get(number);
        BitSet next = new BitSet();
        if (use.kind == Use.Kind.METHOD) {
            addClass(use.subject, next);
            classes.code(use.subject).stream()
                    .map(code -> code.bodies.get(use.detail))
                    .filter(Objects::nonNull)
                    .forEach(body -> body.names.forEach(name -> addClass(name, next)));
        } else if (use.kind == Use.Kind.CLASS) {
            next.or(usage.initialisers.getOrDefault(use.subject, new BitSet()));
            next.or(setUps.getOrDefault(use.subject, new BitSet()));
            addClass(use.subject.substring(0, use.subject.lastIndexOf('/') + 1) + "package-info", next);
            for (ClassCode code : classes.code(use.subject)) {
                code.header.names.forEach(name -> addClass(name, next));
                code.shape.names.stream().filter(this::isDeclarative).forEach(name -> addClass(name, next));
            }
        }
        return next;
    }

    private boolean isDeclarative(String name) {
        return classes.has(name) && classes.code(name).stream().anyMatch(code -> code.isDeclarative);
    }

    private void addClass(String name, BitSet set) {
        if (classes.has(name)) {
            set.set(numbers.computeIfAbsent(new Use(Use.Kind.CLASS, name, ""), use -> {
                uses.add(use);
                return uses.size() - 1;
            }));
        }
    }

    private void addWithSupertypes(String name, Set<String> found) {
        if (classes.has(name) && found.add(name)) {
            classes.code(name).forEach(code -> code.supertypes.forEach(type -> addWithSupertypes(type, found)));
        }
    }

    private Set<String> nestOf(String testClass) {
        return classes.nestOf(testClass.replace('.', '/'));
    }
}
