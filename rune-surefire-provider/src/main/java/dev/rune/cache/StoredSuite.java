package dev.rune.cache;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.HeldOutput;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.StandardStream;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One report's results, as the cache keeps them. Each test passed or was skipped, at its first attempt. */
public final class StoredSuite {
    /** As much of one test's stream as an XML report takes. */
    private static final long MAX_STREAM_BYTES = 4 << 20;

    private static final long MAX_OUTPUT_BYTES = 16 << 20;

    private final ReportName name;
    private final int forkNumber;
    private final long millis;
    private final List<TestResult> results;

    public StoredSuite(ReportName name, int forkNumber, long millis, List<TestResult> results) {
        this.name = name;
        this.forkNumber = forkNumber;
        this.millis = millis;
        this.results = results;
    }

    public static boolean isClean(TestResult result) {
        return result.attempts().size() == 1 && (result.status() == Status.PASSED || result.status() == Status.SKIPPED);
    }

    public ReportName name() {
        return name;
    }

    public int forkNumber() {
        return forkNumber;
    }

    public long millis() {
        return millis;
    }

    public List<TestResult> results() {
        return results;
    }

    static byte[] write(List<StoredSuite> suites, Masks masks) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Encoder out = new Encoder(bytes, masks);
        out.writeInt(suites.size());
        for (StoredSuite suite : suites) {
            out.writeName(suite.name);
            out.writeInt(suite.forkNumber);
            out.writeLong(suite.millis);
            out.writeInt(suite.results.size());
            for (TestResult result : suite.results) {
                out.writeResult(result);
            }
        }
        return bytes.toByteArray();
    }

    static List<StoredSuite> read(byte[] bytes, Masks masks) throws IOException {
        Decoder in = new Decoder(bytes, masks);
        List<StoredSuite> suites = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            StoredSuite suite = new StoredSuite(in.readName(), in.readInt(), in.readLong(), new ArrayList<>());
            for (int tests = in.readInt(); tests > 0; tests--) {
                suite.results.add(in.readResult());
            }
            suites.add(suite);
        }
        return suites;
    }

    private static final class Encoder extends DataOutputStream {
        private final Masks masks;
        private long outputLeft = MAX_OUTPUT_BYTES;

        Encoder(OutputStream target, Masks masks) {
            super(target);
            this.masks = masks;
        }

        void writeResult(TestResult result) throws IOException {
            if (!isClean(result)) {
                throw new Uncacheable(result.test().fullName() + " did not pass at once");
            }
            TestCase test = result.test();
            Attempt attempt = result.first();
            Problem problem = attempt.problem();
            writeTexts(
                    test.id(),
                    test.suite(),
                    test.className(),
                    test.name(),
                    test.address().owner());
            writeBoolean(attempt.outcome() == Outcome.SKIPPED);
            writeLong(attempt.millis());
            writeName(attempt.reportName());
            writeTexts(problem.type(), problem.message(), problem.trace(), problem.location());
            for (StandardStream stream : StandardStream.values()) {
                StringBuilder text = new StringBuilder();
                attempt.output().copyTo(text::append, EnumSet.of(stream), Math.min(MAX_STREAM_BYTES, outputLeft));
                outputLeft = Math.max(0, outputLeft - text.length());
                writeTexts(text.toString());
            }
        }

        void writeName(ReportName name) throws IOException {
            writeTexts(
                    name.source(),
                    name.sourceText(),
                    name.qualifiedSource(),
                    name.name(),
                    name.nameText(),
                    name.group());
        }

        private void writeTexts(String... texts) throws IOException {
            for (String text : texts) {
                Fields.writeText(this, text.isEmpty() ? text : masks.hide(text));
            }
        }
    }

    private static final class Decoder extends DataInputStream {
        private final Masks masks;
        private final Map<String, String> shared = new HashMap<>();

        Decoder(byte[] bytes, Masks masks) {
            super(new ByteArrayInputStream(bytes));
            this.masks = masks;
        }

        TestResult readResult() throws IOException {
            TestCase test = new TestCase(readPart(), readPart(), readPart(), readPart(), Address.ofClass(readPart()));
            Attempt attempt = new Attempt(
                    readBoolean() ? Outcome.SKIPPED : Outcome.PASSED,
                    readLong(),
                    readName(),
                    new Problem(readPart(), readPrinted(), readPrinted(), readPart()));
            for (StandardStream stream : StandardStream.values()) {
                String text = readPrinted();
                if (!text.isEmpty()) {
                    HeldOutput held = attempt.output() instanceof HeldOutput
                            ? (HeldOutput) attempt.output()
                            : new HeldOutput(Fields.MAX_BYTES);
                    held.append(stream, text);
                    attempt = attempt.withOutput(held);
                }
            }
            return new TestResult(test, Collections.singletonList(attempt), System.currentTimeMillis()).fromCache();
        }

        ReportName readName() throws IOException {
            return new ReportName(readPart(), readPart(), readPart(), readPart(), readPart(), readPart());
        }

        /** Many tests have the same parts of their names. */
        private String readPart() throws IOException {
            return shared.computeIfAbsent(masks.reveal(Fields.readText(this)), UnaryOperator.identity());
        }

        private String readPrinted() throws IOException {
            return masks.revealAllButSecrets(Fields.readText(this));
        }
    }
}
