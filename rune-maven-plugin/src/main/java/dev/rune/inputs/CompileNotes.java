package dev.rune.inputs;

import dev.rune.cache.Masks;
import dev.rune.cache.Payload;
import dev.rune.inputs.incremental.Remark;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What the cache keeps of a compilation besides its files: its effects on the project, and the compiler's remarks. */
final class CompileNotes {
    final boolean addsSources;
    final boolean setsArtifact;
    final List<Remark> remarks = new ArrayList<>();

    CompileNotes(boolean addsSources, boolean setsArtifact, List<Remark> remarks) {
        this.addsSources = addsSources;
        this.setsArtifact = setsArtifact;
        this.remarks.addAll(remarks);
    }

    CompileNotes(Payload payload) throws IOException {
        DataInputStream in = payload.notes;
        addsSources = in.readBoolean();
        setsArtifact = in.readBoolean();
        for (int left = in.readInt(); left > 0; left--) {
            remarks.add(new Remark(in.readBoolean(), payload.masks.read(in, false), payload.masks.read(in, false)));
        }
    }

    void write(DataOutputStream out, Masks masks) throws IOException {
        out.writeBoolean(addsSources);
        out.writeBoolean(setsArtifact);
        out.writeInt(remarks.size());
        for (Remark remark : remarks) {
            out.writeBoolean(remark.isWarning);
            masks.write(out, remark.file);
            masks.write(out, remark.text);
        }
    }
}
