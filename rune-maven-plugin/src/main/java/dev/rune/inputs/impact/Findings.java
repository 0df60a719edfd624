package dev.rune.inputs.impact;

import static java.util.stream.Collectors.toSet;

import dev.rune.trace.Access;
import dev.rune.trace.use.Usage;
import dev.rune.trace.use.Use;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the JVMs of one run have recorded, as facts for each test class. */
final class Findings {
    private final ImpactRecord record;
    final ProjectClasses classes;
    private final AccessFacts accessFacts;
    private final List<Jvm> jvms = new ArrayList<>();

    /** The facts go into the record, and {@link #of} gives their positions there. */
    Findings(List<byte[]> ofJvms, ImpactRecord record, ProjectClasses classes, Judge judge) throws IOException {
        this.record = record;
        this.classes = classes;
        List<Access> all = new ArrayList<>();
        List<DataInputStream> usages = new ArrayList<>();
        List<List<Access>> accesses = new ArrayList<>();
        for (byte[] bytes : ofJvms) {
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
            List<Access> ofJvm = Access.read(in);
            all.addAll(ofJvm);
            accesses.add(ofJvm);
            usages.add(in);
        }
        // This throws for a JVM that could not be hooked, whose record has no usage.
        accessFacts = judge.factsOf(all);
        for (int i = 0; i < usages.size(); i++) {
            jvms.add(new Jvm(Usage.read(usages.get(i)), accesses.get(i)));
        }
    }

    /** Returns the classes that any test or step has run for. */
    Set<String> seenClasses() {
        return jvms.stream().flatMap(jvm -> jvm.usage.own.keySet().stream()).collect(toSet());
    }

    /** Returns the facts from all the JVMs that ran the class, or from the first JVM if the class had no test. */
    BitSet of(String testClass) {
        BitSet facts = new BitSet();
        boolean seen = jvms.stream().anyMatch(jvm -> jvm.usage.own.containsKey(testClass));
        for (Jvm jvm : seen ? jvms : jvms.subList(0, 1)) {
            if (!seen || jvm.usage.own.containsKey(testClass)) {
                facts.or(jvm.settings);
                jvm.reach.of(testClass).stream()
                        .forEach(number ->
                                jvm.places.computeIfAbsent(number, jvm::placeOf).ifPresent(facts::set));
            }
        }
        return facts;
    }

    /** Makes facts of a run's accesses. */
    interface Judge {
        AccessFacts factsOf(List<Access> accesses) throws IOException;
    }

    private final class Jvm {
        private final Usage usage;
        private final Reach reach;
        private final BitSet settings = new BitSet();
        private final Map<Integer, Optional<Integer>> places = new HashMap<>();

        Jvm(Usage usage, List<Access> accesses) {
            this.usage = usage;
            reach = new Reach(usage, classes);
            accessFacts.ofSettings(accesses).forEach(fact -> settings.set(record.add(fact, 0)));
        }

        Optional<Integer> placeOf(int number) {
            Use use = reach.uses.get(number);
            if (use.kind == Use.Kind.ACCESS) {
                return accessFacts.of(use).map(fact -> record.add(fact, 0));
            }
            return use.kind == Use.Kind.STATIC_STORE
                    ? Optional.empty()
                    : Optional.of(record.add(new Fact(use, classes.state(use)), classes.checksumOf(use.subject)));
        }
    }
}
