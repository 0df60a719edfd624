package dev.rune.report.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestResult;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class SuiteXmlTest {
    private static final List<String> PIECES = List.of(
            "a",
            " ",
            "\t",
            "\r",
            "\n",
            "\0",
            "\u001b",
            "\ufffe",
            "\ud800",
            "\uD83D\uDE00",
            "]]>",
            "<script>",
            "&amp;",
            "\"",
            "'",
            "é");
    private static final List<Outcome> RED = List.of(Outcome.FAILURE, Outcome.ERROR);

    @Test
    void randomResultsGiveXmlThatKeepsTheirTextAndIsRedExactlyWhereTheyAre() throws Exception {
        DocumentBuilder parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        for (int seed = 0; seed < 1000; seed++) {
            Random random = new Random(seed);
            String text =
                    "x" + random.ints(8, 0, PIECES.size()).mapToObj(PIECES::get).collect(joining("."));
            TestResult result = randomResult(random, text);
            StringWriter out = new StringWriter();
            new SuiteXml(ReportNaming.PLAIN, EnumSet.allOf(SuiteXml.Part.class))
                    .write(new XmlWriter(out), List.of(Results.suite(result)), true);

            Element suite = parser.parse(new ByteArrayInputStream(out.toString().getBytes(UTF_8)))
                    .getDocumentElement();
            String expected = text.replace("\0", "&#0;")
                    .replace("\u001b", "&#27;")
                    .replace("\ufffe", "&#65534;")
                    .replace("\ud800", "&#55296;");
            int redElements = suite.getElementsByTagName("failure").getLength()
                    + suite.getElementsByTagName("error").getLength();
            assertThat(((Element) suite.getElementsByTagName("testcase").item(0)).getAttribute("name"))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            assertThat(suite.getElementsByTagName("system-out").item(0).getTextContent())
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            assertThat(redElements)
                    .as("seed %d", seed)
                    .isEqualTo(result.failsBuild() ? 1 : 0)
                    .isEqualTo(Integer.parseInt(suite.getAttribute("failures"))
                            + Integer.parseInt(suite.getAttribute("errors")));
            assertThat(suite.getAttribute("skipped"))
                    .isEqualTo(Integer.toString(
                            suite.getElementsByTagName("skipped").getLength()));
        }
    }

    private static TestResult randomResult(Random random, String text) {
        List<Attempt> attempts = new ArrayList<>();
        Outcome outcome;
        do {
            outcome = Outcome.values()[random.nextInt(Outcome.values().length)];
            attempts.add(Results.attempt(text, outcome, new Problem(text, text, text, ""))
                    .withOutput(Results.printed(text)));
        } while (RED.contains(outcome) && random.nextInt(4) > 0);
        TestResult result = Results.result(attempts.toArray(Attempt[]::new));
        return random.nextInt(4) == 0 ? result.inQuarantine() : result;
    }
}
