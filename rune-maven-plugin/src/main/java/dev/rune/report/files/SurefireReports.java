package dev.rune.report.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.StandardStream;
import dev.rune.report.Suite;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;

/** Writes the files that Surefire would have written into an execution's reports folder. */
public final class SurefireReports {
    /** The files that a suite may get. */
    public enum Kind {
        XML,
        SUMMARY,
        OUTPUT
    }

    /** Past this many suites of one name, as a parameterised class has, rewriting their files each time is too slow. */
    private static final int MAX_EAGER_SUITES = 8;

    private static final int MAX_NAME_BYTES = 255;
    /** A shortened name keeps this many characters at each end. At four bytes each, they still fit with a hash. */
    private static final int KEPT_CHARS = 27;

    private final IntFunction<Path> folderOfFork;
    private final Set<Kind> kinds;
    private final SuiteXml xml;
    private final SuiteText text;
    private final Map<Path, List<Suite>> byXmlFile = new HashMap<>();
    private final Set<Path> outdated = new HashSet<>();
    private boolean finished;

    public SurefireReports(IntFunction<Path> folderOfFork, Set<Kind> kinds, SuiteXml xml) {
        this(folderOfFork, kinds, xml, SuiteText.BRIEF);
    }

    public SurefireReports(IntFunction<Path> folderOfFork, Set<Kind> kinds, SuiteXml xml, SuiteText text) {
        this.text = text;
        this.folderOfFork = folderOfFork;
        this.kinds = kinds;
        this.xml = xml;
    }

    /** Writes a suite's files, which suites of one name share. Among many, one that passed waits for {@link #finish}. */
    public synchronized void write(Suite suite) throws IOException {
        Path xmlFile = resolve(folderOfFork.apply(suite.forkNumber), xml.naming.xmlFile(suite.name));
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

    /** Writes the files that {@link #write} has put off. */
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
        Path folder = folderOfFork.apply(suite.forkNumber);
        ReportNaming naming = xml.naming;
        if (kinds.contains(Kind.XML)) {
            ReportFiles.write(xmlFile, out -> xml.write(new XmlWriter(out), suites, true));
        }
        if (kinds.contains(Kind.SUMMARY)) {
            String name = naming.file(text.name(suite.name, SuiteText.Style.PHRASED_SUMMARY_FILE), ".txt");
            ReportFiles.write(resolve(folder, name), text.summaryCharset, out -> text.writeSummary(out, suites));
        }
        List<CapturedOutput> outputs = kinds.contains(Kind.OUTPUT) ? outputs(suites) : List.of();
        if (!outputs.isEmpty()) {
            String name = naming.file(text.name(suite.name, SuiteText.Style.PHRASED_OUTPUT_FILE), "-output.txt");
            ReportFiles.write(resolve(folder, name), text.outputCharset, out -> {
                for (CapturedOutput output : outputs) {
                    // The output is cut so that it can't fill the disk that the XML reports need.
                    output.copyTo(
                            out::append,
                            EnumSet.allOf(StandardStream.class),
                            folder.toFile().getUsableSpace() / 4);
                }
            });
        }
    }

    /** A character that the system's encoding lacks becomes a question mark, as in Surefire. Windows takes any. */
    private static Path resolve(Path folder, String wholeName) {
        String name = shortened(wholeName);
        try {
            return folder.resolve(name);
        } catch (InvalidPathException unencodable) {
            Charset fileNames = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
            return folder.resolve(new String(name.getBytes(fileNames), fileNames));
        }
    }

    /** Replaces the middle of a name that is too long with a hash, so that it starts and ends as its readers expect. */
    private static String shortened(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        if (bytes.length <= MAX_NAME_BYTES) {
            return name;
        }
        return name.substring(0, name.offsetByCodePoints(0, KEPT_CHARS))
                + "-" + UUID.nameUUIDFromBytes(bytes) + "-"
                + name.substring(name.offsetByCodePoints(name.length(), -KEPT_CHARS));
    }

    private static List<CapturedOutput> outputs(List<Suite> suites) {
        return SuiteXml.results(suites).stream()
                .flatMap(result -> result.attempts.stream())
                .map(attempt -> attempt.output)
                .filter(output -> output.has(StandardStream.OUT) || output.has(StandardStream.ERR))
                .collect(toList());
    }
}
