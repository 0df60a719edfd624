package dev.rune.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.model.values.Values;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the model's values. {@link WireInput} reads them. */
final class WireOutput extends DataOutputStream {
    /** Raise this number with every change to the protocol, so that two versions of Rune never misread each other. */
    static final int FORMAT = 6;

    /** A longer name, message or stack trace loses its middle. Its end is kept, since a trace has its frames there. */
    static final int MAX_TEXT_CHARS = 1 << 20;

    WireOutput(OutputStream target) {
        super(target);
    }

    void writeText(String text) throws IOException {
        String sent = text.length() <= MAX_TEXT_CHARS
                ? text
                : text.substring(0, MAX_TEXT_CHARS / 2) + " [cut by Rune] "
                        + text.substring(text.length() - MAX_TEXT_CHARS / 2);
        byte[] bytes = sent.getBytes(UTF_8);
        writeInt(bytes.length);
        write(bytes);
    }

    void writeTexts(String... texts) throws IOException {
        for (String text : texts) {
            writeText(text);
        }
    }

    void writeList(Collection<String> texts) throws IOException {
        writeInt(texts.size());
        writeTexts(texts.toArray(new String[0]));
    }

    @SuppressWarnings("EnumOrdinal") // Both ends are the same jar, which FORMAT checks.
    void writeEnum(Enum<?> value) throws IOException {
        writeByte(value.ordinal());
    }

    void writeName(ReportName name) throws IOException {
        writeTexts(name.source, name.sourceText, name.qualifiedSource, name.name, name.nameText, name.group);
    }

    void writeTest(TestCase test) throws IOException {
        Address address = test.address;
        writeTexts(test.id, test.suite, test.className, test.codeClass, test.name, test.method);
        writeTexts(address.owner, address.selector);
        writeLong(address.fingerprint);
        writeEnum(address.kind);
        writeBoolean(address.isPositional);
        writeText(test.displayName.equals(test.name) ? "" : test.displayName);
    }

    void writeTests(List<TestCase> tests) throws IOException {
        writeInt(tests.size());
        for (TestCase test : tests) {
            writeTest(test);
        }
    }

    void writeBatch(Batch batch) throws IOException {
        writeList(batch.wanted.keySet());
        for (Set<String> selectors : batch.wanted.values()) {
            writeList(selectors);
        }
        writeList(batch.done);
        writeList(batch.culprits);
        writeBoolean(batch.isSplit);
        writeBoolean(batch.isShare());
    }

    void writeSurvey(Survey survey) throws IOException {
        writeInt(survey.groups.size());
        for (List<String> group : survey.groups) {
            writeList(group);
        }
        writeText(survey.obstacle);
    }

    void writeIdentity(JvmIdentity jvm) throws IOException {
        writeInt(jvm.systemProperties.size());
        for (Map.Entry<String, String> property : jvm.systemProperties.entrySet()) {
            writeTexts(property.getKey(), property.getValue());
        }
        writeInt(jvm.forkNumber);
        writeLong(jvm.pid);
        writeList(jvm.candidates);
    }

    void writeAttempt(Attempt attempt) throws IOException {
        writeEnum(attempt.outcome);
        writeLong(attempt.millis);
        writeName(attempt.reportName);
        writeProblem(attempt.problem);
    }

    void writeProblem(Problem problem) throws IOException {
        writeTexts(problem.type, problem.message(), problem.trace(), problem.location, problem.trimmedTrace());
        Values values = problem.values().orElse(null);
        writeBoolean(values != null);
        if (values != null) {
            writeTexts(values.expected(), values.actual());
            writeBoolean(values.isUnordered);
            writeInt(values.skippedLines);
            writeText(values.files);
        }
    }
}
