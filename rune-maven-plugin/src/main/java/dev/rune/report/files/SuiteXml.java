package dev.rune.report.files;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.StandardStream;
import dev.rune.report.Suite;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a {@code testsuite} element in Surefire's schema. */
public final class SuiteXml {
    /** The parts that Surefire can be told to leave out or add. A failure always has properties and output. */
    public enum Part {
        PROPERTIES,
        OUTPUT,
        TIMESTAMPS
    }

    /** Output is cut at this size, since the parsers that CI servers use refuse a text of more than 10 MB. */
    private static final long MAX_OUTPUT_BYTES = 1 << 22;

    final ReportNaming naming;
    private final Set<Part> parts;

    public SuiteXml(ReportNaming naming, Set<Part> parts) {
        this.naming = naming;
        this.parts = parts;
    }

    /** Writes one element for suites that share a name. */
    void write(XmlWriter xml, List<Suite> suites, boolean withProperties) throws IOException {
        Suite first = suites.get(0);
        List<TestResult> results = results(suites);
        Counts counts = Counts.of(results);
        xml.start("testsuite")
                .attribute("name", naming.suiteName(first.name))
                .attributeUnlessEmpty("group", first.name.group)
                .attribute(
                        "time", seconds(suites.stream().mapToLong(Suite::millis).sum()));
        timestamp(xml, first.startedAt);
        totals(xml, counts);
        if (withProperties && (parts.contains(Part.PROPERTIES) || counts.passed() < counts.total())) {
            xml.start("properties");
            for (Map.Entry<String, String> property : first.systemProperties.entrySet()) {
                xml.start("property")
                        .attribute("name", property.getKey())
                        .attribute("value", property.getValue())
                        .end();
            }
            xml.end();
        }
        for (TestResult result : results) {
            testCase(xml, result);
        }
        xml.end();
    }

    /** Returns the suites' results that Surefire would list in a report. */
    static List<TestResult> results(List<Suite> suites) {
        return suites.stream()
                .flatMap(suite -> suite.results().stream())
                .filter(result -> result.first().reportName.isListed())
                .collect(toList());
    }

    static void totals(XmlWriter xml, Counts counts) {
        xml.attribute("tests", counts.total())
                .attribute("errors", counts.errors())
                .attribute("skipped", counts.skippedInReports())
                .attribute("failures", counts.assertionFailures());
    }

    static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).toPlainString();
    }

    private void testCase(XmlWriter xml, TestResult result) throws IOException {
        boolean flaky = result.status() == Status.FLAKY;
        Attempt shown = flaky ? result.last() : result.decisive();
        ReportName name = shown.reportName;
        xml.start("testcase")
                .attribute("name", naming.testName(name))
                .attributeUnlessEmpty("group", name.group)
                .attribute("classname", naming.className(name))
                .attribute("time", seconds(shown.millis));
        timestamp(xml, result.startedAt);
        List<Attempt> others = new ArrayList<>(result.attempts);
        others.remove(shown);
        if (result.status() == Status.CANCELLED || result.failsInQuarantine()) {
            // Cancelled and quarantined tests are written as skipped, since a CI server would count a failure.
            String label = result.isQuarantined() ? "Quarantined, and failed: " : "Not run: ";
            shown = shown.with(
                    Outcome.SKIPPED,
                    new Problem("", label + shown.problem.summary(), shown.problem.reportedTrace(), ""));
            others.clear();
        }
        String prefix = flaky ? "flaky" : "rerun";
        // The schema fixes the order of the elements below.
        if (shown.outcome == Outcome.FAILURE) {
            problem(xml, "failure", shown).text(shown.problem.reportedTrace()).end();
        }
        for (Attempt other : others) {
            if (other.outcome == Outcome.FAILURE) {
                otherAttempt(xml, prefix + "Failure", other);
            }
        }
        if (shown.outcome == Outcome.SKIPPED) {
            xml.start("skipped").attributeUnlessEmpty("message", shown.problem.message());
            xml.text(shown.problem.reportedTrace()).end();
        } else if (isError(shown)) {
            problem(xml, "error", shown).text(shown.problem.reportedTrace()).end();
        }
        for (Attempt other : others) {
            if (isError(other)) {
                otherAttempt(xml, prefix + "Error", other);
            }
        }
        if (parts.contains(Part.OUTPUT) || shown.outcome != Outcome.PASSED) {
            output(xml, shown.output);
        }
        xml.end();
    }

    private void timestamp(XmlWriter xml, long epochMillis) {
        if (parts.contains(Part.TIMESTAMPS)) {
            xml.attribute("timestamp", Instant.ofEpochMilli(epochMillis));
        }
    }

    private static boolean isError(Attempt attempt) {
        return attempt.outcome.isRed() && attempt.outcome != Outcome.FAILURE;
    }

    private static XmlWriter problem(XmlWriter xml, String element, Attempt attempt) {
        return xml.start(element)
                .attributeUnlessEmpty("message", attempt.problem.message())
                .attribute("type", attempt.problem.type);
    }

    private static void otherAttempt(XmlWriter xml, String element, Attempt attempt) throws IOException {
        problem(xml, element, attempt)
                .start("stackTrace")
                .text(attempt.problem.reportedTrace())
                .end();
        output(xml, attempt.output);
        xml.end();
    }

    private static void output(XmlWriter xml, CapturedOutput output) throws IOException {
        for (StandardStream stream : StandardStream.values()) {
            if (output.has(stream)) {
                xml.start(stream == StandardStream.OUT ? "system-out" : "system-err");
                output.copyTo(xml::text, EnumSet.of(stream), MAX_OUTPUT_BYTES);
                xml.end();
            }
        }
    }
}
