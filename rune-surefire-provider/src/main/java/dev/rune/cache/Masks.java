package dev.rune.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.cache.key.Input;
import dev.rune.cache.key.Roots;
import dev.rune.cache.key.Secrets;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Fields;
import dev.rune.trace.Access;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Keeps the values of settings, and the checkout's path, out of what is stored, by writing a mark in their place. A masked
 * setting becomes an input, so on a hit it has the same value, and that value replaces the mark.
 *
 * <p>Content is stored in pieces, so that it need not fit in memory. A piece is a length and that many bytes, or a mark.
 */
public final class Masks {
    private static final int END = 0;
    private static final int MARK = -1;
    private static final int MARK_OF_SECRET = -2;
    private static final int PIECE_BYTES = 1 << 16;

    /** A shorter value is not masked, because it would turn up in other text by chance. */
    private static final int MIN_LENGTH = 6;

    private static final int MIN_SECRET_LENGTH = 4;
    private static final List<Access.Kind> SETTINGS = Arrays.asList(Access.Kind.VARIABLE, Access.Kind.PROPERTY);

    private final Surroundings now;

    /** The values to mask are sorted longest first, because one value may contain another. */
    private final List<Value> values = new ArrayList<>();

    private final Set<Value> used = new LinkedHashSet<>();

    /** These roots have their path in binary content, so the entry is a hit only where their paths are the same. */
    private final Set<String> fixedRoots = new LinkedHashSet<>();

    /** Masks the settings that were read, and any whose name suggests a secret. */
    Masks(Surroundings now, BiPredicate<Access.Kind, String> wasRead) {
        this.now = now;
        for (String root : Roots.MOVABLE) {
            if (now.roots.path(root).getParent() != null) {
                values.add(
                        new Value(Access.Kind.PLACE, root, now.roots.path(root).toString(), false));
            }
        }
        for (Access.Kind kind : SETTINGS) {
            now.settings(kind).forEach((name, value) -> {
                boolean isSecret = Secrets.isSecret(name, value);
                boolean isRead = wasRead.test(kind, name);
                if ((isSecret || isRead) && value.length() >= (isSecret && isRead ? MIN_SECRET_LENGTH : MIN_LENGTH)) {
                    values.add(new Value(kind, name, value, isSecret));
                }
            });
        }
        values.sort(Comparator.comparing((Value value) -> -value.bytes.length())
                .thenComparing(value -> !value.isSecret)
                .thenComparing(value -> value.kind != Access.Kind.PLACE)
                .thenComparing(value -> value.name));
    }

    /** Returns the inputs that must be unchanged for the content masked so far to be restored. */
    List<Input> inputs() throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (Value value : used) {
            if (value.kind != Access.Kind.PLACE) {
                inputs.add(now.input(value.kind, value.name, ""));
            }
        }
        for (String root : fixedRoots) {
            inputs.add(now.input(Access.Kind.PLACE, root, ""));
        }
        return inputs;
    }

    /**
     * Returns a stream that masks what is written to it. Closing it ends the content, and leaves the target open.
     *
     * @param isText false for binary content, which a path of another length would corrupt
     */
    OutputStream hiding(DataOutputStream target, boolean isText) {
        return new Hiding(target, isText);
    }

    public void write(DataOutputStream target, String text) throws IOException {
        try (OutputStream out = hiding(target, true)) {
            out.write(text.getBytes(UTF_8));
        }
    }

    /**
     * Copies one stored content with its marks replaced by their values, and returns its length.
     *
     * @param withSecrets false to write stars for secrets, as for test output, which goes into reports
     */
    long reveal(DataInputStream in, OutputStream target, boolean withSecrets) throws IOException {
        long total = 0;
        for (int length = in.readInt(); length != END; length = in.readInt()) {
            byte[] piece;
            if (length == MARK || length == MARK_OF_SECRET) {
                String value = valueOf(Access.Kind.valueOf(in.readUTF()), in.readUTF());
                piece = (withSecrets || length == MARK ? value : "***").getBytes(UTF_8);
            } else {
                piece = Fields.readBytes(in, length);
            }
            target.write(piece);
            total += piece.length;
        }
        return total;
    }

    public String read(DataInputStream in, boolean withSecrets) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        reveal(in, text, withSecrets);
        return new String(text.toByteArray(), UTF_8);
    }

    private String valueOf(Access.Kind kind, String name) throws IOException {
        String value = kind == Access.Kind.PLACE
                ? now.roots.path(name).toString()
                : now.settings(kind).get(name);
        if (value == null) {
            throw new IOException("A stored text needs " + name + ", which is not set");
        }
        return value;
    }

    private static final class Value {
        final Access.Kind kind;
        final String name;
        final boolean isSecret;

        /** The value's UTF-8 bytes are held as one character each, so that String's search works on them. */
        final String bytes;

        Value(Access.Kind kind, String name, String value, boolean isSecret) {
            this.kind = kind;
            this.name = name;
            this.isSecret = isSecret;
            bytes = new String(value.getBytes(UTF_8), ISO_8859_1);
        }

        /** Returns the value's next index, or else the text's length. A path does not match the start of a longer name. */
        int findIn(String text, int from) {
            for (int at = text.indexOf(bytes, from); at >= 0; at = text.indexOf(bytes, at + 1)) {
                char next = at + bytes.length() < text.length() ? text.charAt(at + bytes.length()) : '/';
                if (kind != Access.Kind.PLACE || !(Character.isLetterOrDigit(next) || next == '-' || next == '_')) {
                    return at;
                }
            }
            return text.length();
        }
    }

    private final class Hiding extends OutputStream {
        private final DataOutputStream target;
        private final boolean isText;
        private final StringBuilder pending = new StringBuilder();

        /** This many bytes are held back, because a value that starts among them may not have arrived in full. */
        private final int held = values.isEmpty() ? 0 : values.get(0).bytes.length() + 1;

        Hiding(DataOutputStream target, boolean isText) {
            this.target = target;
            this.isText = isText;
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            pending.append(new String(bytes, offset, length, ISO_8859_1));
            if (pending.length() >= PIECE_BYTES + held) {
                drain(pending.length() - held);
            }
        }

        @Override
        public void close() throws IOException {
            drain(pending.length());
            target.writeInt(END);
        }

        private void drain(int limit) throws IOException {
            String text = pending.toString();
            int[] places = new int[values.size()];
            Arrays.fill(places, -1);
            int done = 0;
            while (done < limit) {
                int first = -1;
                int end = limit;
                for (int i = 0; i < places.length; i++) {
                    places[i] = places[i] < done ? values.get(i).findIn(text, done) : places[i];
                    if (places[i] < end) {
                        first = i;
                        end = places[i];
                    }
                }
                writePieces(text, done, end);
                done = first < 0 ? end : end + writeMark(values.get(first));
            }
            pending.delete(0, done);
        }

        private void writePieces(String text, int from, int to) throws IOException {
            for (int start = from; start < to; start += PIECE_BYTES) {
                Fields.writeBytes(
                        target,
                        text.substring(start, Math.min(to, start + PIECE_BYTES)).getBytes(ISO_8859_1));
            }
        }

        private int writeMark(Value value) throws IOException {
            used.add(value);
            if (!isText) {
                fixedRoots.addAll(now.roots.tokensIn(valueOf(value.kind, value.name)));
            }
            target.writeInt(value.isSecret ? MARK_OF_SECRET : MARK);
            target.writeUTF(value.kind.name());
            target.writeUTF(value.name);
            return value.bytes.length();
        }
    }
}
