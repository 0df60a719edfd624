package dev.rune.extension.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** The state of one thing that builds are compared by: a test, an entry of an artifact, or the build's verdict. */
final class Observed {
    static final Observed ABSENT = of("absent");

    private static final int MAX_TEXT_BYTES = 1 << 18;

    /** The state in words. For content it is a checksum. */
    final String state;

    /** The hashes of a short text's lines, or none. */
    private final int[] lines;

    private Observed(String state, int[] lines) {
        this.state = state;
        this.lines = lines;
    }

    static Observed of(String state) {
        return new Observed(state, new int[0]);
    }

    static Observed ofContent(InputStream content) throws IOException {
        CheckedInputStream in = new CheckedInputStream(content, new CRC32());
        String start = new String(in.readNBytes(MAX_TEXT_BYTES), ISO_8859_1);
        long rest = in.transferTo(OutputStream.nullOutputStream());
        boolean isText = rest == 0 && start.indexOf('\0') < 0;
        return new Observed(
                String.format(
                        Locale.ROOT,
                        "%,d bytes with CRC %08x",
                        start.length() + rest,
                        in.getChecksum().getValue()),
                isText ? start.lines().mapToInt(String::hashCode).toArray() : new int[0]);
    }

    static boolean areAlike(List<Observed> facts) {
        return facts.stream().allMatch(fact -> fact.state.equals(facts.get(0).state));
    }

    /** True if this differs in something that all the others agree on. So a time stamp excuses its own line, and no other. */
    boolean contradicts(List<Observed> others) {
        Observed first = others.get(0);
        if (areAlike(others)) {
            return !state.equals(first.state);
        }
        if (state.equals(ABSENT.state)) {
            return others.stream().noneMatch(other -> other.state.equals(ABSENT.state));
        }
        if (first.lines.length == 0 || others.stream().anyMatch(other -> other.lines.length != first.lines.length)) {
            return false;
        }
        return lines.length != first.lines.length
                || IntStream.range(0, lines.length)
                        .anyMatch(at -> lines[at] != first.lines[at]
                                && others.stream().allMatch(other -> other.lines[at] == first.lines[at]));
    }
}
