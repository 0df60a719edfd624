package dev.rune.cache;

import dev.rune.cache.store.Uncacheable;
import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One report's results, as the cache keeps them. Each test passed or was skipped, at its first attempt. */
public final class StoredSuite {
    public final ReportName name;
    public final int forkNumber;
    public final long millis;
    public final List<TestResult> results;

    public StoredSuite(ReportName name, int forkNumber, long millis, List<TestResult> results) {
        this.name = name;
        this.forkNumber = forkNumber;
        this.millis = millis;
        this.results = results;
    }

    public static boolean isClean(TestResult result) {
        return result.attempts.size() == 1 && (result.status() == Status.PASSED || result.status() == Status.SKIPPED);
    }

    static void write(List<StoredSuite> suites, DataOutputStream out, Masks masks) throws IOException {
        out.writeInt(suites.size());
        for (StoredSuite suite : suites) {
            Encoder encoder = new Encoder(out, masks);
            encoder.writeName(suite.name);
            out.writeInt(suite.forkNumber);
            out.writeLong(suite.millis);
            out.writeInt(suite.results.size());
            for (TestResult result : suite.results) {
                encoder.writeResult(result);
            }
        }
    }

    static List<StoredSuite> read(DataInputStream in, Masks masks, StoredOutput.Unpacker outputs) throws IOException {
        List<StoredSuite> suites = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            Decoder decoder = new Decoder(in, masks, outputs);
            StoredSuite suite = new StoredSuite(decoder.readName(), in.readInt(), in.readLong(), new ArrayList<>());
            for (int tests = in.readInt(); tests > 0; tests--) {
                suite.results.add(decoder.readResult());
            }
            suites.add(suite);
        }
        outputs.finish();
        return suites;
    }

    /** Writes a suite's results. Its tests share most parts of their names, so a repeated text is written as a number. */
    private static final class Encoder {
        private final DataOutputStream out;
        private final Masks masks;
        private final Map<String, Integer> numbers = new HashMap<>();

        Encoder(DataOutputStream out, Masks masks) {
            this.out = out;
            this.masks = masks;
        }

        void writeResult(TestResult result) throws IOException {
            if (!isClean(result)) {
                throw new Uncacheable(result.test.fullName() + " did not pass at once");
            }
            TestCase test = result.test;
            Attempt attempt = result.first();
            Problem problem = attempt.problem;
            writeTexts(test.id, test.suite, test.className, test.name, test.address.owner, test.displayName);
            out.writeBoolean(attempt.outcome == Outcome.SKIPPED);
            out.writeLong(attempt.millis);
            writeName(attempt.reportName);
            writeTexts(problem.type);
            masks.write(out, problem.message());
            masks.write(out, problem.reportedTrace());
            writeTexts(problem.location);
            StoredOutput.write(attempt.output, out, masks);
        }

        void writeName(ReportName name) throws IOException {
            writeTexts(name.source, name.sourceText, name.qualifiedSource, name.name, name.nameText, name.group);
        }

        private void writeTexts(String... texts) throws IOException {
            for (String text : texts) {
                Integer known = numbers.putIfAbsent(text, numbers.size());
                out.writeInt(known == null ? -1 : known);
                if (known == null) {
                    masks.write(out, text);
                }
            }
        }
    }

    private static final class Decoder {
        private final DataInputStream in;
        private final Masks masks;
        private final StoredOutput.Unpacker outputs;
        private final List<String> texts = new ArrayList<>();

        Decoder(DataInputStream in, Masks masks, StoredOutput.Unpacker outputs) {
            this.in = in;
            this.masks = masks;
            this.outputs = outputs;
        }

        TestResult readResult() throws IOException {
            TestCase test = new TestCase(readPart(), readPart(), readPart(), readPart(), Address.ofClass(readPart()))
                    .shownAs(readPart());
            Outcome outcome = in.readBoolean() ? Outcome.SKIPPED : Outcome.PASSED;
            long millis = in.readLong();
            ReportName name = readName();
            Problem problem = new Problem(readPart(), masks.read(in, false), masks.read(in, false), readPart());
            boolean hasProblem =
                    !(problem.type + problem.message() + problem.reportedTrace() + problem.location).isEmpty();
            Attempt attempt = new Attempt(outcome, millis, name, hasProblem ? problem : Problem.NONE)
                    .withOutput(outputs.next(in, masks));
            return new TestResult(test, Collections.singletonList(attempt), System.currentTimeMillis()).fromCache();
        }

        ReportName readName() throws IOException {
            return new ReportName(readPart(), readPart(), readPart(), readPart(), readPart(), readPart());
        }

        private String readPart() throws IOException {
            int number = in.readInt();
            if (number < 0) {
                texts.add(masks.read(in, true));
            }
            return texts.get(number < 0 ? texts.size() - 1 : number);
        }
    }
}
