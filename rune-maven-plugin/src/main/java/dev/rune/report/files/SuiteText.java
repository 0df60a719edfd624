package dev.rune.report.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.Attempt;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.report.Suite;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The form of a suite's two text files: its summary, and its output. */
public final class SuiteText {
    /** What Surefire can be told to do differently. Phrased means by display name. */
    public enum Style {
        EVERY_TEST,
        PHRASED_SUMMARY_FILE,
        PHRASED_OUTPUT_FILE,
        PHRASED_HEADING,
        PHRASED_TOTALS
    }

    static final SuiteText BRIEF = new SuiteText(Set.of(), UTF_8, UTF_8);

    private final Set<Style> styles;
    final Charset summaryCharset;
    final Charset outputCharset;

    public SuiteText(Set<Style> styles, Charset summaryCharset, Charset outputCharset) {
        this.styles = styles;
        this.summaryCharset = summaryCharset;
        this.outputCharset = outputCharset;
    }

    String name(ReportName suite, Style place) {
        return styles.contains(place) && !suite.sourceText.isBlank() ? suite.sourceText : suite.source;
    }

    /** Writes one summary for suites that share a name. */
    void writeSummary(Writer out, List<Suite> suites) throws IOException {
        List<TestResult> results = SuiteXml.results(suites);
        Counts counts = Counts.of(results);
        ReportName suite = suites.get(0).name;
        out.write(String.format(
                Locale.ROOT,
                "%s%nTest set: %s%n%1$s%nTests run: %d, Failures: %d, Errors: %d, Skipped: %d, Time elapsed: %s s%s -- in %s%n",
                "-".repeat(79),
                name(suite, Style.PHRASED_HEADING),
                counts.total(),
                counts.assertionFailures(),
                counts.errors(),
                counts.skippedInReports(),
                SuiteXml.seconds(suites.stream().mapToLong(Suite::millis).sum()),
                counts.failed() > 0 ? " <<< FAILURE!" : "",
                name(suite, Style.PHRASED_TOTALS)));
        for (TestResult result : results) {
            if (result.failsBuild() || styles.contains(Style.EVERY_TEST)) {
                out.write(linesOf(result));
            }
        }
    }

    private static String linesOf(TestResult result) {
        Attempt attempt = result.decisive();
        Problem problem = attempt.problem;
        String name = result.test.className + "." + result.test.name;
        String timed = name + " -- Time elapsed: " + SuiteXml.seconds(attempt.millis) + " s";
        if (result.failsBuild()) {
            return String.format(
                    "%s <<< %s!%n%s%n",
                    timed,
                    attempt.outcome == Outcome.FAILURE ? "FAILURE" : "ERROR",
                    problem.reportedTrace().isEmpty() ? problem.summary() : problem.reportedTrace());
        }
        boolean passed = result.status() == Status.PASSED || result.status() == Status.FLAKY;
        return (passed ? timed : name + " skipped") + System.lineSeparator();
    }
}
