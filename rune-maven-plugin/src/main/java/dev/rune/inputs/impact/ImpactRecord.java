package dev.rune.inputs.impact;

import static java.util.stream.Collectors.toList;

import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Fields;
import dev.rune.plan.Impact;
import dev.rune.trace.Access;
import dev.rune.trace.use.Use;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What each of one execution's test classes used when it last passed. Each class keeps the states that it ran with, so
 * a change stays owed to it until it has run again.
 */
final class ImpactRecord {
    private static final int FORMAT = 1;

    /** The parts of the key that all the classes ran under. */
    final Map<String, String> setUp;

    final Map<String, Pass> passes = new TreeMap<>();

    /** The facts of all classes. A pass holds positions in this list. */
    private final List<Fact> facts = new ArrayList<>();

    private final Map<Fact, Integer> positions = new HashMap<>();

    /** For a fact about a class, the checksum of a class file that it is known to hold for. */
    private final Map<Fact, Long> checksums = new HashMap<>();

    ImpactRecord(Map<String, String> setUp) {
        this.setUp = setUp;
    }

    /** Throws if the file is damaged or of another format. */
    static ImpactRecord read(Path file) throws IOException {
        try (DataInputStream in = Fields.open(file)) {
            if (in.readInt() != FORMAT) {
                throw new IOException("It has another format");
            }
            ImpactRecord record = new ImpactRecord(new TreeMap<>());
            for (int left = in.readInt(); left > 0; left--) {
                record.setUp.put(in.readUTF(), in.readUTF());
            }
            for (int left = in.readInt(); left > 0; left--) {
                Use use = new Use(Use.Kind.valueOf(in.readUTF()), in.readUTF(), in.readUTF());
                record.add(new Fact(use, in.readUTF()), in.readLong());
            }
            for (int left = in.readInt(); left > 0; left--) {
                record.passes.put(
                        in.readUTF(), new Pass(BitSet.valueOf(Fields.readBytes(in, in.readInt())), in.readLong()));
            }
            // Reading to the end has gzip check its checksum.
            if (in.read() >= 0) {
                throw new IOException("It is longer than its content");
            }
            return record;
        }
    }

    /** Writes the record without the facts that no class has any longer. */
    void write(Path file) throws IOException {
        BitSet kept = new BitSet();
        passes.values().forEach(pass -> kept.or(pass.facts));
        int[] places = kept.stream().toArray();
        try (DataOutputStream out = Fields.create(file)) {
            out.writeInt(FORMAT);
            out.writeInt(setUp.size());
            for (Map.Entry<String, String> part : setUp.entrySet()) {
                out.writeUTF(part.getKey());
                out.writeUTF(part.getValue());
            }
            out.writeInt(places.length);
            for (int place : places) {
                Fact fact = facts.get(place);
                for (String text : List.of(fact.use.kind.name(), fact.use.subject, fact.use.detail, fact.state)) {
                    out.writeUTF(text);
                }
                out.writeLong(checksums.getOrDefault(fact, 0L));
            }
            out.writeInt(passes.size());
            for (Map.Entry<String, Pass> pass : passes.entrySet()) {
                BitSet moved = new BitSet();
                pass.getValue().facts.stream().forEach(place -> moved.set(Arrays.binarySearch(places, place)));
                out.writeUTF(pass.getKey());
                Fields.writeBytes(out, moved.toByteArray());
                out.writeLong(pass.getValue().millis);
            }
        }
    }

    /** Returns the fact's position. The checksum is that of the class that it is about, if any. */
    int add(Fact fact, long checksum) {
        checksums.put(fact, checksum);
        return positions.computeIfAbsent(fact, first -> {
            facts.add(fact);
            return facts.size() - 1;
        });
    }

    /** Compares each class's facts with the classes, files and settings as they are now. */
    Impact judge(ProjectClasses classes, Surroundings now) {
        BitSet changed = new BitSet();
        Map<Integer, String> descriptions = new HashMap<>();
        for (int place = 0; place < facts.size(); place++) {
            Fact fact = facts.get(place);
            String state = fact.isOfClass() ? stateOfClass(fact, classes) : stateOfAccess(fact, now);
            if (!state.equals(fact.state) || state.equals(Fact.UNKNOWN)) {
                changed.set(place);
                descriptions.put(place, fact.describeChange(state));
            }
        }
        Map<String, Impact.OfClass> impacts = new HashMap<>();
        passes.forEach((name, pass) -> {
            BitSet own = (BitSet) pass.facts.clone();
            own.and(changed);
            List<String> changes = own.stream()
                    .boxed()
                    .sorted(Comparator.comparing(place -> !facts.get(place).isNear(name)))
                    .map(descriptions::get)
                    .distinct()
                    .collect(toList());
            boolean isNear = own.stream().anyMatch(place -> facts.get(place).isNear(name));
            impacts.put(name, new Impact.OfClass(changes, isNear, pass.millis));
        });
        return Impact.of(impacts);
    }

    private String stateOfClass(Fact fact, ProjectClasses classes) {
        long checksum = classes.checksumOf(fact.use.subject);
        String state = Objects.equals(checksums.get(fact), checksum) ? fact.state : classes.state(fact.use);
        if (state.equals(fact.state)) {
            checksums.put(fact, checksum);
        }
        return state;
    }

    private static String stateOfAccess(Fact fact, Surroundings now) {
        try {
            return fact.state.equals(Fact.UNKNOWN)
                    ? Fact.UNKNOWN
                    : now.state(Access.Kind.valueOf(fact.use.detail), fact.use.subject, "");
        } catch (IOException unreadable) {
            return Fact.UNKNOWN;
        }
    }

    /** One class's last pass. */
    static final class Pass {
        final BitSet facts;
        private final long millis;

        Pass(BitSet facts, long millis) {
            this.facts = facts;
            this.millis = millis;
        }
    }
}
