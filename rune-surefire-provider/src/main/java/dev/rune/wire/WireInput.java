package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.model.values.Values;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads what {@link WireOutput} wrote. */
final class WireInput extends DataInputStream {
    private static final int MAX_TEXT_BYTES = 4 * WireOutput.MAX_TEXT_CHARS;

    WireInput(InputStream source) {
        super(new BufferedInputStream(source, 1 << 16));
    }

    String readText() throws IOException {
        int length = readInt();
        if (length < 0 || length > MAX_TEXT_BYTES) {
            throw new IOException("A message from the other JVM is damaged: it claims " + length + " bytes of text");
        }
        byte[] bytes = new byte[length];
        readFully(bytes);
        return length == 0 ? "" : new String(bytes, UTF_8);
    }

    List<String> readList() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = readInt(); left > 0; left--) {
            texts.add(readText());
        }
        return texts;
    }

    <E> E readEnum(E[] values) throws IOException {
        int index = readUnsignedByte();
        if (index >= values.length) {
            throw new IOException("A message from the other JVM is damaged: unknown code " + index);
        }
        return values[index];
    }

    ReportName readName() throws IOException {
        return new ReportName(readShared(), readShared(), readShared(), readShared(), readShared(), readShared());
    }

    TestCase readTest() throws IOException {
        return new TestCase(
                        readShared(),
                        readShared(),
                        readShared(),
                        readShared(),
                        readShared(),
                        readShared(),
                        new Address(
                                readShared(), readShared(), readLong(), readEnum(Address.Kind.values()), readBoolean()))
                .shownAs(readShared());
    }

    List<TestCase> readTests() throws IOException {
        List<TestCase> tests = new ArrayList<>();
        for (int left = readInt(); left > 0; left--) {
            tests.add(readTest());
        }
        return tests;
    }

    Problem readProblem() throws IOException {
        Problem problem =
                new Problem(readShared(), readShared(), readText(), readShared()).withTrimmedTrace(readText());
        if (readBoolean()) {
            return problem.withValues(
                    Optional.of(new Values(readText(), readText(), readBoolean()).after(readInt(), readText())));
        }
        boolean empty = problem.type.isEmpty()
                && problem.message().isEmpty()
                && problem.trace().isEmpty()
                && problem.location.isEmpty();
        return empty ? Problem.NONE : problem;
    }

    Attempt readAttempt() throws IOException {
        return new Attempt(readEnum(Outcome.values()), readLong(), readName(), readProblem());
    }

    Batch readBatch() throws IOException {
        Map<String, Set<String>> wanted = new LinkedHashMap<>();
        for (String owner : readList()) {
            wanted.put(owner, new LinkedHashSet<>(readList()));
        }
        return new Batch(wanted, new HashSet<>(readList()), new HashSet<>(readList()), readBoolean())
                .asShare(readBoolean());
    }

    Survey readSurvey() throws IOException {
        List<List<String>> groups = new ArrayList<>();
        for (int left = readInt(); left > 0; left--) {
            groups.add(readList());
        }
        return new Survey(groups, readText());
    }

    JvmIdentity readIdentity() throws IOException {
        Map<String, String> properties = new TreeMap<>();
        for (int left = readInt(); left > 0; left--) {
            properties.put(readShared(), readShared());
        }
        return new JvmIdentity(readInt(), readLong(), properties, readList());
    }

    /** Reads a text and interns it, for names that many tests share and that are kept until the build ends. */
    private String readShared() throws IOException {
        return readText().intern();
    }
}
