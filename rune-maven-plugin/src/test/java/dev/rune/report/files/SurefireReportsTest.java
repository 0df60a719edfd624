package dev.rune.report.files;

import static dev.rune.Results.attempt;
import static dev.rune.Results.printed;
import static dev.rune.Results.result;
import static dev.rune.Results.suite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Attempt;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.report.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class SurefireReportsTest {
    private static final Problem PROBLEM = new Problem("java.lang.Error", "no", "trace", "");

    @TempDir
    Path folder;

    @Test
    void anyTextStaysTextInValidXml() throws Exception {
        String nasty = "]]><script>\"&\0\u001b\ufffe\ud800 \uD83D\uDE00\r\n";
        String expected = "]]><script>\"&&#0;&#27;&#65534;&#55296; \uD83D\uDE00\r\n";

        reports()
                .write(suite(result(attempt(nasty, Outcome.FAILURE, new Problem("", nasty, nasty, ""))
                        .withOutput(printed(nasty)))));

        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("TEST-shop.CartTest.xml").toFile());
        Element test = (Element) xml.getElementsByTagName("testcase").item(0);
        assertThat(test.getAttribute("name")).isEqualTo(expected);
        assertThat(test.getElementsByTagName("failure").item(0).getTextContent())
                .isEqualTo(expected);
        assertThat(test.getElementsByTagName("system-out").item(0).getTextContent())
                .isEqualTo(expected);
    }

    @Test
    void suitesOfOneNameShareAFileThatReadsBackWithEveryStatus() throws IOException {
        SurefireReports reports = reports();
        reports.write(suite(result(attempt("stale", Outcome.PASSED, Problem.NONE))));
        Files.setLastModifiedTime(folder.resolve("TEST-shop.CartTest.xml"), FileTime.fromMillis(0));
        StockReports reader = new StockReports(folder);
        assertThat(reader.readFresh()).isEmpty();

        reports.write(suite(
                result(attempt("flaky", Outcome.ERROR, PROBLEM), attempt("flaky", Outcome.PASSED, Problem.NONE)),
                result(attempt("failed", Outcome.ERROR, PROBLEM), attempt("failed", Outcome.FAILURE, PROBLEM)),
                result(attempt("skipped", Outcome.SKIPPED, Problem.NONE))));

        assertThat(reader.readFresh().get(0).results())
                .extracting(read -> read.test.name + " " + read.status() + " " + read.attempts.size())
                .containsExactly("stale PASSED 1", "flaky FLAKY 2", "failed FAILED 2", "skipped SKIPPED 1");
        assertThat(folder.resolve("shop.CartTest.txt"))
                .content()
                .contains("Tests run: 4, Failures: 0, Errors: 1, Skipped: 1");
    }

    @Test
    void aNameThatIsTooLongForAFileIsShortenedAndAnUnlistedTestIsLeftOut() throws IOException {
        StockReports reader = new StockReports(folder);
        SurefireReports reports = reports();
        for (String middle : List.of("a", "b")) {
            Suite suite = new Suite(ReportName.of("p".repeat(150) + middle + "p".repeat(150), ""), 1, Map.of());
            suite.add(result(attempt("works", Outcome.PASSED, Problem.NONE)));
            suite.add(result(new Attempt(Outcome.SKIPPED, 0, ReportName.UNLISTED, Problem.NONE)));
            reports.write(suite);
        }

        assertThat(reader.readFresh())
                .hasSize(2)
                .allMatch(suite -> suite.results().size() == 1);
    }

    @Test
    void failsafesSummaryAddsUpAcrossExecutions() throws IOException {
        Path file = folder.resolve("failsafe-summary.xml");
        for (Outcome outcome : List.of(Outcome.FAILURE, Outcome.PASSED)) {
            FailsafeSummary summary = FailsafeSummary.read(file);
            summary.add(Counts.of(List.of(result(attempt("works", outcome, PROBLEM)))));
            summary.write(file);
        }

        assertThat(file).content().contains("result=\"255\"", "<completed>2</completed>", "<failures>1</failures>");
    }

    @Test
    void ofManySuitesInOneFileAFailureIsWrittenAtOnceAndTheRestAtTheEnd() throws IOException {
        SurefireReports reports = reports();
        Path file = folder.resolve("TEST-shop.CartTest.xml");
        for (int row = 1; row <= 30; row++) {
            reports.write(suite(result(attempt("row" + row, row == 20 ? Outcome.FAILURE : Outcome.PASSED, PROBLEM))));
        }
        assertThat(file).content().contains("tests=\"20\"", "failures=\"1\"");

        reports.finish();

        assertThat(file).content().contains("tests=\"30\"");
    }

    private SurefireReports reports() {
        return new SurefireReports(
                fork -> folder, EnumSet.allOf(SurefireReports.Kind.class), new SuiteXml(ReportNaming.PLAIN, Set.of()));
    }
}
