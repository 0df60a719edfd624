package dev.rune.report.files;

import static java.util.Objects.requireNonNullElse;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.UniqueIds;
import dev.rune.report.Suite;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the XML that Surefire wrote itself, so that a module that ran as stock is in Rune's totals too. */
public final class StockReports {
    private final Path folder;
    private final Map<Path, FileTime> before;

    /** Call before the tests run: reports that are there already are stale. */
    public StockReports(Path folder) throws IOException {
        this.folder = folder;
        before = list();
    }

    public List<Suite> readFresh() throws IOException {
        List<Suite> suites = new ArrayList<>();
        UniqueIds ids = new UniqueIds();
        for (Map.Entry<Path, FileTime> report : list().entrySet()) {
            if (!report.getValue().equals(before.get(report.getKey()))) {
                suites.add(read(report.getKey(), ids));
            }
        }
        return suites;
    }

    public static Suite read(Path report, UniqueIds ids) throws IOException {
        try (InputStream in = Files.newInputStream(report)) {
            return read(in, ids);
        } catch (XMLStreamException e) {
            throw new IOException("Cannot read " + report + ": " + e.getMessage(), e);
        }
    }

    private Map<Path, FileTime> list() throws IOException {
        Map<Path, FileTime> reports = new TreeMap<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "TEST-*.xml")) {
                for (Path file : files) {
                    reports.put(file, Files.getLastModifiedTime(file));
                }
            }
        }
        return reports;
    }

    private static Suite read(InputStream in, UniqueIds ids) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader xml = factory.createXMLStreamReader(in);
        xml.nextTag();
        Suite suite = new Suite(ReportName.of(attribute(xml, "name"), ""), 1, Map.of());
        suite.took(millis(xml));
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT
                    && xml.getLocalName().equals("testcase")) {
                suite.add(testCase(xml, suite, ids));
            }
        }
        return suite;
    }

    private static TestResult testCase(XMLStreamReader xml, Suite suite, UniqueIds ids) throws XMLStreamException {
        ReportName name = ReportName.of(attribute(xml, "classname"), attribute(xml, "name"));
        long millis = millis(xml);
        List<Attempt> attempts = new ArrayList<>();
        Attempt verdict = new Attempt(Outcome.PASSED, millis, name, Problem.NONE);
        while (xml.next() != XMLStreamConstants.END_ELEMENT
                || !xml.getLocalName().equals("testcase")) {
            String element = xml.isStartElement() ? xml.getLocalName() : "";
            Outcome outcome = element.endsWith("ailure") ? Outcome.FAILURE : Outcome.ERROR;
            if (element.matches("failure|error|skipped")) {
                String type = attribute(xml, "type");
                Problem problem = new Problem(type, attribute(xml, "message"), xml.getElementText(), "");
                verdict = new Attempt(element.equals("skipped") ? Outcome.SKIPPED : outcome, millis, name, problem);
            } else if (element.matches("(flaky|rerun)(Failure|Error)")) {
                attempts.add(new Attempt(
                        outcome, 0, name, new Problem(attribute(xml, "type"), attribute(xml, "message"), "", "")));
            }
        }
        attempts.add(verdict.outcome == Outcome.PASSED ? attempts.size() : 0, verdict);
        String method = name.name.isEmpty() ? TestCase.CLASS_LEVEL : name.name;
        TestCase test = new TestCase(
                ids.claim(name.source + "#" + method), suite.name.source, name.source, method, Address.NONE);
        return new TestResult(test, attempts, suite.startedAt);
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    /** Old versions of Surefire group thousands with commas. */
    private static long millis(XMLStreamReader xml) {
        String seconds = attribute(xml, "time").replace(",", "");
        return seconds.matches("\\d+(\\.\\d+)?(E-?\\d+)?") ? Math.round(Double.parseDouble(seconds) * 1000) : 0;
    }
}
