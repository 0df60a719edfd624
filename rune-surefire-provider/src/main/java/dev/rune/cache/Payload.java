package dev.rune.cache;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What some work made: notes in a form of its own, and files in its build folder. */
public final class Payload {
    private static final long MAX_BYTES = 512L << 20;

    /** Stored by name. */
    private enum Kind {
        FOLDER,
        FILE,
        PROGRAM,
        TAIL
    }

    private final Path blob;
    private final Path buildFolder;
    private final Masks masks;
    private final Set<Path> files = new TreeSet<>();
    private final byte[] notes;
    private boolean inPlace = true;

    /** Reads it through, so that nothing is written from one that is damaged or that reaches outside the folder. */
    Payload(Path blob, Path buildFolder, Masks masks) throws IOException {
        this.blob = blob;
        this.buildFolder = buildFolder;
        this.masks = masks;
        notes = read((kind, file, content) -> {
            checkInside(file);
            if (kind != Kind.FOLDER) {
                files.add(file);
            }
            inPlace &= kind == Kind.FOLDER
                    ? Files.isDirectory(file)
                    : kind != Kind.TAIL
                            && Files.isRegularFile(file)
                            && Files.size(file) == content.length
                            && Arrays.equals(Files.readAllBytes(file), content);
        });
    }

    static void write(Path blob, byte[] notes, List<Output> outputs, Path buildFolder, Masks masks) throws IOException {
        Output.checkCount(outputs.size());
        try (DataOutputStream out = Fields.create(blob)) {
            Fields.writeBytes(out, notes);
            out.writeInt(outputs.size());
            for (Output output : outputs) {
                Kind kind = kindOf(output);
                out.writeUTF(kind.name());
                Fields.writeText(
                        out, masks.hide(buildFolder.relativize(output.file).toString()));
                Fields.writeBytes(out, kind == Kind.FOLDER ? new byte[0] : masks.hide(contentOf(output)));
                if (out.size() > MAX_BYTES) {
                    throw new Uncacheable("it leaves more than 512 MB in " + buildFolder);
                }
            }
        }
    }

    private static Kind kindOf(Output output) throws IOException {
        if (Files.isDirectory(output.file, LinkOption.NOFOLLOW_LINKS)) {
            return Kind.FOLDER;
        }
        if (!Files.isRegularFile(output.file, LinkOption.NOFOLLOW_LINKS)) {
            throw new Uncacheable("it leaves " + output.file + ", which is not a regular file");
        }
        return output.appended ? Kind.TAIL : Files.isExecutable(output.file) ? Kind.PROGRAM : Kind.FILE;
    }

    private static byte[] contentOf(Output output) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(output.file.toFile(), "r")) {
            long length = file.length() - output.from;
            if (length > Fields.MAX_BYTES) {
                throw new Uncacheable("it leaves more than 32 MB in " + output.file);
            }
            byte[] content = new byte[(int) length];
            file.seek(output.from);
            file.readFully(content);
            return content;
        }
    }

    public Masks masks() {
        return masks;
    }

    public byte[] notes() {
        return notes;
    }

    public Set<Path> files() {
        return files;
    }

    /** True if restoring would change nothing. */
    public boolean isInPlace() {
        return inPlace;
    }

    public void restore() throws IOException {
        read((kind, file, content) -> {
            Path folder = kind == Kind.FOLDER ? file : requireNonNull(file.getParent());
            // createDirectories refuses a link to a folder.
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            if (kind == Kind.TAIL) {
                Files.write(
                        file, content, StandardOpenOption.CREATE, StandardOpenOption.APPEND, LinkOption.NOFOLLOW_LINKS);
            } else if (kind != Kind.FOLDER) {
                // What is there may be a link.
                Files.deleteIfExists(file);
                Files.write(file, content, StandardOpenOption.CREATE_NEW);
            }
            if (kind == Kind.PROGRAM && !file.toFile().setExecutable(true)) {
                throw new IOException("Cannot make " + file + " executable");
            }
        });
    }

    private void checkInside(Path file) throws IOException {
        Path real = file.toFile().getCanonicalFile().toPath();
        if (!file.startsWith(buildFolder)
                || !real.startsWith(buildFolder.toFile().getCanonicalFile().toPath())) {
            throw new IOException("it would write " + file + ", outside " + buildFolder);
        }
    }

    private byte[] read(Visitor visitor) throws IOException {
        try (DataInputStream in = Fields.open(blob)) {
            byte[] ownNotes = Fields.readBytes(in);
            long bytes = 0;
            int count = in.readInt();
            Output.checkCount(count);
            for (int left = count; left > 0; left--) {
                Kind kind = Kind.valueOf(in.readUTF());
                Path file =
                        buildFolder.resolve(masks.reveal(Fields.readText(in))).normalize();
                byte[] content = Fields.readBytes(in);
                bytes += content.length;
                if (bytes > MAX_BYTES) {
                    throw new IOException("it holds more than 512 MB");
                }
                boolean isReport = buildFolder.relativize(file).toString().contains("-reports/");
                visitor.visit(kind, file, masks.reveal(content, !isReport));
            }
            return ownNotes;
        }
    }

    private interface Visitor {
        void visit(Kind kind, Path file, byte[] content) throws IOException;
    }
}
