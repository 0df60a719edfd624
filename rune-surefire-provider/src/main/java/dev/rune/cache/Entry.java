package dev.rune.cache;

import dev.rune.cache.key.Input;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Fields;
import dev.rune.cache.store.Hashes;
import dev.rune.trace.Access;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One earlier run under a key: what it read, and the hash of its payload. */
final class Entry {
    final String key;
    final List<Input> inputs;
    final String payload;

    Entry(String key, List<Input> inputs, String payload) {
        this.key = key;
        this.inputs = inputs;
        this.payload = payload;
    }

    static Entry read(Path blob) throws IOException {
        try (DataInputStream in = Fields.open(blob)) {
            String key = in.readUTF();
            String payload = in.readUTF();
            if (!Hashes.isHash(payload)) {
                throw new IOException("it names no payload");
            }
            List<Input> inputs = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                inputs.add(
                        new Input(Access.Kind.valueOf(in.readUTF()), in.readUTF(), in.readUTF(), Fields.readText(in)));
            }
            return new Entry(key, inputs, payload);
        }
    }

    void write(Path blob) throws IOException {
        try (DataOutputStream out = Fields.create(blob)) {
            out.writeUTF(key);
            out.writeUTF(payload);
            out.writeInt(inputs.size());
            for (Input input : inputs) {
                out.writeUTF(input.kind.name());
                out.writeUTF(input.subject);
                out.writeUTF(input.state);
                Fields.writeText(out, input.detail);
            }
        }
    }

    /** Describes the inputs that have changed since this run. The list is empty if the entry is a hit. */
    List<String> changes(Surroundings now) throws IOException {
        Set<String> changes = new LinkedHashSet<>();
        for (Input input : inputs) {
            String state = now.state(input.kind, input.subject, input.detail);
            if (!state.equals(input.state)) {
                changes.add(input.describeChange(state));
            }
        }
        return new ArrayList<>(changes);
    }
}
