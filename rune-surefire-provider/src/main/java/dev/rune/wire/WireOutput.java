package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.Attempt;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes the model's values. {@link WireInput} reads them. */
final class WireOutput extends DataOutputStream {
    /** Raised with every change, so that two versions of Rune never misread each other. */
    static final int FORMAT = 1;

    /** A longer name, message or stack trace is cut. */
    static final int MAX_TEXT_CHARS = 1 << 20;

    WireOutput(OutputStream target) {
        super(new BufferedOutputStream(target));
    }

    void writeText(String text) throws IOException {
        String sent = text.length() <= MAX_TEXT_CHARS ? text : text.substring(0, MAX_TEXT_CHARS) + " [cut by Rune]";
        byte[] bytes = sent.getBytes(UTF_8);
        writeInt(bytes.length);
        write(bytes);
    }

    void writeTexts(String... texts) throws IOException {
        for (String text : texts) {
            writeText(text);
        }
    }

    void writeList(List<String> texts) throws IOException {
        writeInt(texts.size());
        writeTexts(texts.toArray(new String[0]));
    }

    @SuppressWarnings("EnumOrdinal") // Both ends are the same jar, which FORMAT checks.
    void writeEnum(Enum<?> value) throws IOException {
        writeByte(value.ordinal());
    }

    void writeName(ReportName name) throws IOException {
        writeTexts(
                name.source(), name.sourceText(), name.qualifiedSource(), name.name(), name.nameText(), name.group());
    }

    void writeTest(TestCase test) throws IOException {
        writeTexts(test.id(), test.suite(), test.className(), test.name());
    }

    void writeAttempt(Attempt attempt) throws IOException {
        writeEnum(attempt.outcome());
        writeLong(attempt.millis());
        writeName(attempt.reportName());
        Problem problem = attempt.problem();
        writeTexts(problem.type(), problem.message(), problem.trace(), problem.location());
    }
}
