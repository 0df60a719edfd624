package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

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
        return new ReportName(readText(), readText(), readText(), readText(), readText(), readText());
    }

    TestCase readTest() throws IOException {
        return new TestCase(readText(), readText(), readText(), readText());
    }

    Attempt readAttempt() throws IOException {
        return new Attempt(
                readEnum(Outcome.values()),
                readLong(),
                readName(),
                new Problem(readText(), readText(), readText(), readText()));
    }
}
