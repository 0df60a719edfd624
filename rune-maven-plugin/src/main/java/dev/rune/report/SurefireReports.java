package dev.rune.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.dispatch.Suite;
import dev.rune.model.Attempt;
import dev.rune.model.CapturedOutput;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.StandardStream;
import dev.rune.model.TestResult;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/** Writes the files that Surefire would have written into an execution's reports folder. */
public final class SurefireReports {
    /** The files that a suite may get. */
    public enum Kind {
        XML,
        SUMMARY,
        OUTPUT
    }

    /** A parameterised class is a suite for each row, and to write its files with each would take quadratic time. */
    private static final int MAX_EAGER_SUITES = 8;

    private final IntFunction<Path> folderOfFork;
    private final Set<Kind> kinds;
    private final SuiteXml xml;
    private final Map<Path, List<Suite>> byXmlFile = new HashMap<>();
    private final Set<Path> outdated = new HashSet<>();
    private boolean finished;

    public SurefireReports(IntFunction<Path> folderOfFork, Set<Kind> kinds, SuiteXml xml) {
        this.folderOfFork = folderOfFork;
        this.kinds = kinds;
        this.xml = xml;
    }

    /** Suites of one name share their files. Where there are many, those that passed may wait for {@link #finish}. */
    public synchronized void write(Suite suite) throws IOException {
        Path xmlFile =
                resolve(folderOfFork.apply(suite.forkNumber()), xml.naming().xmlFile(suite.name()));
        List<Suite> suites = byXmlFile.computeIfAbsent(xmlFile, first -> new ArrayList<>());
        if (!suites.contains(suite)) {
            suites.add(suite);
        }
        if (!finished
                && suites.size() > MAX_EAGER_SUITES
                && suite.results().stream().noneMatch(result -> result.status().isRed())) {
            outdated.add(xmlFile);
        } else {
            writeFiles(xmlFile);
        }
    }

    /** Brings every file up to date. */
    public synchronized void finish() throws IOException {
        finished = true;
        for (Path xmlFile : List.copyOf(outdated)) {
            writeFiles(xmlFile);
        }
    }

    private void writeFiles(Path xmlFile) throws IOException {
        outdated.remove(xmlFile);
        List<Suite> suites = requireNonNull(byXmlFile.get(xmlFile));
        Suite suite = suites.get(suites.size() - 1);
        Path folder = folderOfFork.apply(suite.forkNumber());
        ReportNaming naming = xml.naming();
        if (kinds.contains(Kind.XML)) {
            ReportFiles.write(xmlFile, out -> xml.write(new XmlWriter(out), suites, true));
        }
        if (kinds.contains(Kind.SUMMARY)) {
            ReportFiles.write(resolve(folder, naming.textFile(suite.name(), ".txt")), out -> summary(out, suites));
        }
        List<CapturedOutput> outputs = kinds.contains(Kind.OUTPUT) ? outputs(suites) : List.of();
        if (!outputs.isEmpty()) {
            ReportFiles.write(resolve(folder, naming.textFile(suite.name(), "-output.txt")), out -> {
                for (CapturedOutput output : outputs) {
                    // Cut rather than fill the disk that the XML reports need.
                    output.copyTo(
                            out::append,
                            EnumSet.allOf(StandardStream.class),
                            folder.toFile().getUsableSpace() / 4);
                }
            });
        }
    }

    /** A character that the system's encoding lacks becomes a question mark, as in Surefire. Path would refuse it. */
    private static Path resolve(Path folder, String name) {
        Charset fileNames = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
        return folder.resolve(new String(name.getBytes(fileNames), fileNames));
    }

    private static List<CapturedOutput> outputs(List<Suite> suites) {
        return SuiteXml.results(suites).stream()
                .flatMap(result -> result.attempts().stream())
                .map(Attempt::output)
                .filter(output -> output.has(StandardStream.OUT) || output.has(StandardStream.ERR))
                .collect(toList());
    }

    private static void summary(Writer out, List<Suite> suites) throws IOException {
        List<TestResult> results = SuiteXml.results(suites);
        Counts counts = Counts.of(results);
        String name = suites.get(0).name().source();
        String rule = "-".repeat(79);
        out.write(String.format(
                Locale.ROOT,
                "%s%nTest set: %s%n%1$s%nTests run: %d, Failures: %d, Errors: %d, Skipped: %d, Time elapsed: %s s%s -- in %2$s%n",
                rule,
                name,
                counts.total(),
                counts.assertionFailures(),
                counts.errors(),
                counts.skippedInReports(),
                SuiteXml.seconds(suites.stream().mapToLong(Suite::millis).sum()),
                counts.failed() > 0 ? " <<< FAILURE!" : ""));
        for (TestResult result : results) {
            if (result.failsBuild()) {
                Attempt attempt = result.decisive();
                Problem problem = attempt.problem();
                out.write(String.format(
                        "%s.%s -- Time elapsed: %s s <<< %s!%n%s%n",
                        result.test().className(),
                        result.test().name(),
                        SuiteXml.seconds(attempt.millis()),
                        attempt.outcome() == Outcome.FAILURE ? "FAILURE" : "ERROR",
                        problem.trace().isEmpty() ? problem.summary() : problem.trace()));
            }
        }
    }
}
