package dev.rune.cache;

import static java.util.Objects.requireNonNull;

import dev.rune.cache.store.Fields;
import dev.rune.cache.store.Uncacheable;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;

/** What some work produced: files in its build folder, followed by notes in the work's own format. Both are streamed. */
public final class Payload implements Closeable {
    static final long MAX_BYTES = 512L << 20;

    private static final int BUFFER_BYTES = 1 << 14;
    private static final long UNDATED = Long.MIN_VALUE;

    /** A kind is stored by its name, so renaming one changes the format. */
    private enum Kind {
        FOLDER,
        FILE,
        TAIL
    }

    private final Path blob;
    private final Path buildFolder;
    public final Masks masks;
    public final Set<Path> files = new TreeSet<>();
    /** The stream is positioned at the work's notes, and can be read only once. */
    public final DataInputStream notes;

    private boolean inPlace = true;

    /** Checks all stored files first, so that a payload that is damaged or reaches outside the folder writes nothing. */
    Payload(Path blob, Path buildFolder, Masks masks) throws IOException {
        this.blob = blob;
        this.buildFolder = buildFolder;
        this.masks = masks;
        notes = Fields.open(blob);
        try {
            check();
        } catch (IOException | RuntimeException e) {
            notes.close();
            throw e;
        }
    }

    static void write(Path blob, CachedWork.Notes notes, List<Output> outputs, Path buildFolder, Masks masks)
            throws IOException {
        Output.checkCount(outputs.size());
        try (DataOutputStream out = Fields.create(blob)) {
            out.writeInt(outputs.size());
            for (Output output : outputs) {
                Kind kind = kindOf(output);
                if (out.size() + Files.size(output.file) - output.from > MAX_BYTES) {
                    throw new Uncacheable("it leaves more than 512 MB in " + buildFolder);
                }
                out.writeUTF(kind.name());
                masks.write(out, buildFolder.relativize(output.file).toString());
                out.writeUTF(PosixFilePermissions.toString(Files.getPosixFilePermissions(output.file)));
                out.writeLong(
                        output.isDated ? Files.getLastModifiedTime(output.file).to(TimeUnit.NANOSECONDS) : UNDATED);
                if (kind != Kind.FOLDER) {
                    try (OutputStream content = masks.hiding(out, isText(output))) {
                        copy(output, content);
                    }
                }
            }
            notes.write(out, masks);
        }
    }

    private static Kind kindOf(Output output) throws IOException {
        if (Files.isDirectory(output.file, LinkOption.NOFOLLOW_LINKS)) {
            return Kind.FOLDER;
        }
        if (!Files.isRegularFile(output.file, LinkOption.NOFOLLOW_LINKS)) {
            throw new Uncacheable("it leaves " + output.file + ", which is not a regular file");
        }
        return output.appended ? Kind.TAIL : Kind.FILE;
    }

    /** A file counts as text if its only control characters are tabs, line ends and the escape of colour codes. */
    private static boolean isText(Output output) throws IOException {
        try (InputStream in = Files.newInputStream(output.file)) {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    if (buffer[i] >= 0 && buffer[i] < ' ' && "\t\n\r\u001b".indexOf(buffer[i]) < 0) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private static void copy(Output output, OutputStream target) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(output.file.toFile(), "r")) {
            file.seek(output.from);
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int count = file.read(buffer); count >= 0; count = file.read(buffer)) {
                target.write(buffer, 0, count);
            }
        }
    }

    /** True if restoring would change no content. */
    public boolean isInPlace() {
        return inPlace;
    }

    public void restore() throws IOException {
        Deque<Header> innermostFirst = new ArrayDeque<>();
        try (DataInputStream in = Fields.open(blob)) {
            for (int left = in.readInt(); left > 0; left--) {
                Header stored = new Header(in);
                restoreContent(stored, in);
                innermostFirst.push(stored);
            }
        }
        // Times and permissions are set last, as a folder may be read-only, and each new file changes its time.
        for (Header stored : innermostFirst) {
            if (stored.nanos != UNDATED) {
                Files.setLastModifiedTime(stored.file, FileTime.from(stored.nanos, TimeUnit.NANOSECONDS));
            }
            if (stored.kind != Kind.TAIL
                    && !PosixFilePermissions.toString(Files.getPosixFilePermissions(stored.file))
                            .equals(stored.permissions)) {
                Files.setPosixFilePermissions(stored.file, PosixFilePermissions.fromString(stored.permissions));
            }
        }
    }

    @Override
    public void close() throws IOException {
        notes.close();
    }

    private void restoreContent(Header stored, DataInputStream in) throws IOException {
        Path folder = stored.kind == Kind.FOLDER ? stored.file : requireNonNull(stored.file.getParent());
        // createDirectories refuses a link to a folder.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        if (stored.kind == Kind.FILE) {
            // The old file is deleted first, because it may be a link.
            Files.deleteIfExists(stored.file);
        }
        if (stored.kind != Kind.FOLDER) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(
                    stored.file, StandardOpenOption.CREATE, StandardOpenOption.APPEND, LinkOption.NOFOLLOW_LINKS))) {
                masks.reveal(in, out, true);
            }
        }
    }

    private void check() throws IOException {
        int count = notes.readInt();
        Output.checkCount(count);
        Path realFolder = buildFolder.toFile().getCanonicalFile().toPath();
        Set<Path> checked = new HashSet<>();
        long bytes = 0;
        for (int left = count; left > 0; left--) {
            Header stored = new Header(notes);
            Path file = stored.file;
            // Resolving a path is slow, so that of a folder stands for its files, unless one is a link itself.
            Path resolved = file.equals(buildFolder) || Files.isSymbolicLink(file) ? file : file.getParent();
            if (!file.startsWith(buildFolder)
                    || (checked.add(requireNonNull(resolved))
                            && !resolved.toFile().getCanonicalFile().toPath().startsWith(realFolder))) {
                throw new IOException("it would write " + file + ", outside " + buildFolder);
            }
            if (stored.kind == Kind.FOLDER) {
                inPlace &= Files.isDirectory(file);
                continue;
            }
            files.add(file);
            inPlace &= stored.kind == Kind.FILE && Files.isRegularFile(file) && Files.isReadable(file);
            try (Comparison present = new Comparison(file)) {
                long length = masks.reveal(notes, present, true);
                inPlace = inPlace && Files.size(file) == length;
                bytes += length;
            }
            if (bytes > MAX_BYTES) {
                throw new IOException("it holds more than 512 MB");
            }
        }
    }

    private final class Header {
        final Kind kind;
        final Path file;
        final String permissions;
        final long nanos;

        Header(DataInputStream in) throws IOException {
            kind = Kind.valueOf(in.readUTF());
            file = buildFolder.resolve(masks.read(in, true)).normalize();
            permissions = in.readUTF();
            nanos = in.readLong();
        }
    }

    /** Compares the bytes written to it with a file on disk, and clears {@code inPlace} at the first difference. */
    private final class Comparison extends OutputStream {
        private final DataInputStream present;

        Comparison(Path file) throws IOException {
            present = new DataInputStream(
                    inPlace
                            ? new BufferedInputStream(Files.newInputStream(file))
                            : new ByteArrayInputStream(new byte[0]));
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one});
        }

        @Override
        public void write(byte[] piece) throws IOException {
            inPlace = inPlace
                    && present.available() >= piece.length
                    && Arrays.equals(Fields.readBytes(present, piece.length), piece);
        }

        @Override
        public void close() throws IOException {
            present.close();
        }
    }
}
