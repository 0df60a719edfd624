package dev.rune.report.files;

import dev.rune.model.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** The file through which {@code failsafe:verify} learns the result. */
public final class FailsafeSummary {
    private static final List<String> COUNTERS = List.of("completed", "errors", "failures", "skipped", "flakes");

    private final Map<String, Integer> counters = new LinkedHashMap<>();
    private String failure = "";
    private boolean timedOut;

    private FailsafeSummary() {}

    /** A file that is absent reads as no tests. */
    public static FailsafeSummary read(Path file) throws IOException {
        FailsafeSummary summary = new FailsafeSummary();
        if (Files.isRegularFile(file)) {
            try {
                Element root = DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(file.toFile())
                        .getDocumentElement();
                COUNTERS.forEach(name -> summary.add(name, Integer.parseInt("0" + text(root, name))));
                summary.failure = text(root, "failureMessage");
                summary.timedOut = Boolean.parseBoolean(root.getAttribute("timeout"));
            } catch (ParserConfigurationException | SAXException | NumberFormatException e) {
                throw new IOException("Cannot read " + file + ": " + e.getMessage(), e);
            }
        }
        return summary;
    }

    /** What went wrong with a JVM rather than with a test. Empty if nothing did. */
    public String failure() {
        return failure.isEmpty() && timedOut ? "There was a timeout in the fork" : failure;
    }

    public boolean anyCompleted() {
        return count("completed") > 0;
    }

    public void setFailure(String message) {
        failure = message;
    }

    public void add(Counts counts) {
        add("completed", counts.total());
        add("errors", counts.errors());
        add("failures", counts.assertionFailures());
        add("skipped", counts.skippedInReports());
        add("flakes", counts.flakyOutsideQuarantine());
    }

    /** Counts flaky tests as failures, which is the only way to make Failsafe's verify goal fail for them. */
    public void countAsFailures(int flakyTests) {
        add("failures", flakyTests);
    }

    public void write(Path file) throws IOException {
        boolean red = count("errors") + count("failures") > 0 || !failure().isEmpty();
        ReportFiles.write(file, out -> {
            XmlWriter xml = new XmlWriter(out).start("failsafe-summary");
            xml.attribute("result", red ? "255" : count("completed") == 0 ? "254" : "null")
                    .attribute("timeout", timedOut);
            for (String name : COUNTERS) {
                xml.start(name).text(Integer.toString(count(name))).end();
            }
            xml.start("failureMessage").text(failure).end();
            xml.end();
        });
    }

    private void add(String counter, int more) {
        counters.merge(counter, more, Integer::sum);
    }

    private int count(String counter) {
        return counters.getOrDefault(counter, 0);
    }

    private static String text(Element root, String child) {
        NodeList found = root.getElementsByTagName(child);
        return found.getLength() == 0 ? "" : found.item(0).getTextContent().trim();
    }
}
