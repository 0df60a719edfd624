package dev.rune.addons.coverage;

import dev.rune.maven.MavenOptions;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.Dispatcher;
import dev.rune.report.console.Words;
import dev.rune.report.files.Folders;
import dev.rune.report.files.ReportFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jacoco.core.analysis.ICounter;

/** Prints and writes what has been measured, and judges it. */
public final class CoverageReport {
    /** The subfolder of Rune's own folder where coverage reports go, unless an option names another place. */
    static final String FOLDER = "coverage";

    private final MavenOptions maven;
    private final OptionValues options;
    private final Path root;
    private final Measurement measured;
    private final Analysis analysis;
    private final List<String> written = new ArrayList<>();

    public CoverageReport(MavenOptions maven, Measurement measured) throws IOException {
        this.measured = measured;
        this.maven = maven;
        options = maven.ofBuild();
        root = maven.root();
        analysis = new Analysis(
                measured,
                options.isChanged(Options.COVERAGE_EXCLUDE) ? options.get(Options.COVERAGE_EXCLUDE) : measured.exclude);
    }

    /** Prints and writes the reports, and returns a sentence for each threshold that is missed. */
    public List<String> publish(Dispatcher dispatcher) throws IOException {
        if (!analysis.mismatched.isEmpty()) {
            dispatcher.warning("Coverage counts " + Words.firstFew(analysis.mismatched)
                    + " as not run, as the tests loaded other bytes than were compiled.");
        }
        dispatcher.printed(CoverageTable.lines(analysis, options.get(Options.COVERAGE_SHOW_MISSING)));
        Folders.remove(maven.ownFolder().resolve(FOLDER));
        JacocoReports jacoco = new JacocoReports(maven.top().getArtifactId(), analysis, measured.data, root);
        write(
                Options.COVERAGE_LCOV,
                "lcov.info",
                file -> ReportFiles.write(file, out -> Lcov.write(analysis.files, root, out)));
        write(
                Options.COVERAGE_JSON,
                "coverage.json",
                file -> ReportFiles.write(file, out -> out.write(CoverageJson.of(analysis) + "\n")));
        write(
                Options.COVERAGE_COBERTURA,
                "cobertura.xml",
                file -> ReportFiles.write(file, out -> Cobertura.write(analysis, root, out)));
        write(Options.COVERAGE_XML, "jacoco.xml", jacoco::writeXml);
        write(Options.COVERAGE_HTML, "html", jacoco::writeHtml);
        if (!written.isEmpty()) {
            dispatcher.notice("Wrote " + String.join(", ", written));
        }
        List<String> shortfalls = new ArrayList<>();
        // The higher threshold counts, so that a merge can't undercut the one that its shards were given.
        Stream.concat(options.get(Options.COVERAGE_FAIL_UNDER).stream(), measured.failUnder.stream())
                .max(Comparator.naturalOrder())
                .flatMap(least -> shortfall(analysis.total.getLineCounter(), least))
                .ifPresent(shortfalls::add);
        analysis.bundles.forEach((module, bundle) -> module.failUnder
                .flatMap(least -> shortfall(bundle.getLineCounter(), least))
                .ifPresent(sentence -> shortfalls.add(module.name + ": " + sentence)));
        return shortfalls;
    }

    static Optional<String> shortfall(ICounter lines, BigDecimal least) {
        if (lines.getTotalCount() == 0 && least.signum() > 0) {
            return Optional.of("Coverage has measured no line, and rune.coverage.failUnder is " + least + ".");
        }
        boolean under = BigDecimal.valueOf(100L * lines.getCoveredCount())
                        .compareTo(least.multiply(BigDecimal.valueOf(lines.getTotalCount())))
                < 0;
        return under
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "Only %s%% of lines have run (%,d of %,d), and rune.coverage.failUnder is %s.",
                        Analysis.percent(lines),
                        lines.getCoveredCount(),
                        lines.getTotalCount(),
                        least))
                : Optional.empty();
    }

    private void write(Option<Optional<Path>> option, String usualName, Format format) throws IOException {
        Optional<Path> file = maven.reportPath(option, FOLDER + "/" + usualName);
        if (file.isPresent()) {
            format.writeTo(file.get());
            written.add((file.get().startsWith(root) ? root.relativize(file.get()) : file.get()).toString());
        }
    }

    private interface Format {
        void writeTo(Path file) throws IOException;
    }
}
