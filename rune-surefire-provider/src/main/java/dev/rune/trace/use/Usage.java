package dev.rune.trace.use;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What each test class of one JVM used. The sets hold positions in {@link #uses}. */
public final class Usage {
    public final List<Use> uses = new ArrayList<>();

    /** For each test class, what was used while it ran. The empty name stands for tests without a class. */
    public final Map<String, BitSet> own = new HashMap<>();

    /** For each test class, what had been used outside any test method by the time it ended. */
    public final Map<String, BitSet> inherited = new HashMap<>();

    /** For each of the project's classes, what was used to fill its static fields. */
    public final Map<String, BitSet> initialisers = new HashMap<>();

    /** What was used before the first test class started, as by the discovery of tests. */
    public final BitSet beforeTests = new BitSet();

    /** Reads the part of a JVM's record that follows its accesses. */
    public static Usage read(DataInputStream in) throws IOException {
        Usage usage = new Usage();
        for (int left = in.readInt(); left > 0; left--) {
            usage.uses.add(new Use(Use.Kind.valueOf(in.readUTF()), in.readUTF(), in.readUTF()));
        }
        for (Map<String, BitSet> sets : Arrays.asList(usage.own, usage.inherited, usage.initialisers)) {
            for (int left = in.readInt(); left > 0; left--) {
                sets.put(in.readUTF(), readSet(in));
            }
        }
        usage.beforeTests.or(readSet(in));
        return usage;
    }

    public void write(DataOutputStream out) throws IOException {
        out.writeInt(uses.size());
        for (Use use : uses) {
            out.writeUTF(use.kind.name());
            out.writeUTF(use.subject);
            out.writeUTF(use.detail);
        }
        for (Map<String, BitSet> sets : Arrays.asList(own, inherited, initialisers)) {
            out.writeInt(sets.size());
            for (Map.Entry<String, BitSet> set : sets.entrySet()) {
                out.writeUTF(set.getKey());
                writeSet(out, set.getValue());
            }
        }
        writeSet(out, beforeTests);
    }

    private static BitSet readSet(DataInputStream in) throws IOException {
        byte[] bits = new byte[in.readInt()];
        in.readFully(bits);
        return BitSet.valueOf(bits);
    }

    private static void writeSet(DataOutputStream out, BitSet set) throws IOException {
        byte[] bits = set.toByteArray();
        out.writeInt(bits.length);
        out.write(bits);
    }
}
