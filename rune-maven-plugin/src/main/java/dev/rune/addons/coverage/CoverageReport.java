package dev.rune.addons.coverage;

import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.affected.Git;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.CoverageSummary;
import dev.rune.report.Dispatcher;
import dev.rune.report.LineCoverage;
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
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.jacoco.core.analysis.ICounter;

/** Prints and writes what has been measured, and judges it. */
public final class CoverageReport {
    /** The subfolder of Rune's own folder where coverage reports go, unless an option names another place. */
    static final String FOLDER = "coverage";

    private final MavenOptions maven;
    private final OptionValues options;
    private final Path root;
    private final Git git;
    private final boolean isOfOneShard;
    private final Measurement measured;
    private final Analysis analysis;
    private final List<String> written = new ArrayList<>();

    public CoverageReport(MavenSession session, MavenOptions maven, Measurement measured, boolean isOfOneShard)
            throws IOException {
        this.isOfOneShard = isOfOneShard;
        git = new Git(maven.root(), MavenRuntime.environment(session));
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
        List<String> shortfalls = new ArrayList<>();
        Optional<ChangedCoverage> changed = judgeChanges(dispatcher, shortfalls);
        Folders.remove(maven.ownFolder().resolve(FOLDER));
        JacocoReports jacoco = new JacocoReports(maven.top().getArtifactId(), analysis, measured.data, root);
        write(
                Options.COVERAGE_LCOV,
                "lcov.info",
                file -> ReportFiles.write(file, out -> Lcov.write(analysis.files, root, out)));
        write(
                Options.COVERAGE_JSON,
                "coverage.json",
                file -> ReportFiles.write(file, out -> out.write(CoverageJson.of(analysis, changed) + "\n")));
        write(
                Options.COVERAGE_COBERTURA,
                "cobertura.xml",
                file -> ReportFiles.write(file, out -> Cobertura.write(analysis, root, out)));
        write(Options.COVERAGE_XML, "jacoco.xml", jacoco::writeXml);
        write(Options.COVERAGE_HTML, "html", jacoco::writeHtml);
        if (!written.isEmpty()) {
            dispatcher.notice("Wrote " + String.join(", ", written));
        }
        ICounter lines = analysis.total.getLineCounter();
        dispatcher.coverageMeasured(new CoverageSummary(
                new LineCoverage(lines.getCoveredCount(), lines.getTotalCount(), new TreeMap<>()),
                changed.map(known -> known.lines),
                changed.map(known -> known.base).orElse(""),
                maven.reportPath(Options.COVERAGE_HTML, FOLDER + "/html").map(folder -> folder.resolve("index.html")),
                isOfOneShard));
        // The higher threshold counts, so that a merge can't undercut the one that its shards were given.
        Stream.concat(options.get(Options.COVERAGE_FAIL_UNDER).stream(), measured.failUnder.stream())
                .max(Comparator.naturalOrder())
                .flatMap(least -> shortfall(lines, least))
                .ifPresent(shortfalls::add);
        analysis.bundles.forEach((module, bundle) -> module.failUnder
                .flatMap(least -> shortfall(bundle.getLineCounter(), least))
                .ifPresent(sentence -> shortfalls.add(module.name + ": " + sentence)));
        return shortfalls;
    }

    /** A shard only finds the changed lines for the merge, since other shards' tests may run them. */
    private Optional<ChangedCoverage> judgeChanges(Dispatcher dispatcher, List<String> shortfalls) {
        ChangeRule rule = measured.with(ChangeRule.of(options));
        measured.changes = Optional.of(rule);
        Optional<ChangedCoverage> changed = Optional.empty();
        try {
            changed = rule.lines(git, root, analysis.files)
                    .filter(lines -> !isOfOneShard)
                    .map(lines -> new ChangedCoverage(analysis.files, lines));
        } catch (IOException unknown) {
            if (!isOfOneShard) {
                Consumer<String> complaint = rule.failUnder.isPresent() ? shortfalls::add : dispatcher::warning;
                complaint.accept(ChangeRule.UNKNOWN + unknown.getMessage());
            }
        }
        if (changed.isPresent()) {
            dispatcher.printed(changed.get().consoleLines());
            ICounter lines = changed.get().counter();
            // Without line numbers in the classes, every change would seem to have no code.
            boolean isBlind = analysis.files.isEmpty() && !analysis.bundles.isEmpty();
            rule.failUnder
                    .filter(least -> lines.getTotalCount() > 0 || isBlind)
                    .flatMap(least -> shortfall(lines, "changed lines", Options.COVERAGE_FAIL_UNDER_CHANGED, least))
                    .ifPresent(shortfalls::add);
        }
        return changed;
    }

    static Optional<String> shortfall(ICounter lines, BigDecimal least) {
        return shortfall(lines, "lines", Options.COVERAGE_FAIL_UNDER, least);
    }

    private static Optional<String> shortfall(ICounter lines, String what, Option<?> option, BigDecimal least) {
        if (lines.getTotalCount() == 0 && least.signum() > 0) {
            return Optional.of("Coverage has measured no line, and " + option.name + " is " + least + ".");
        }
        boolean under = BigDecimal.valueOf(100L * lines.getCoveredCount())
                        .compareTo(least.multiply(BigDecimal.valueOf(lines.getTotalCount())))
                < 0;
        return under
                ? Optional.of(String.format(
                        Locale.ROOT,
                        "Only %s%% of %s have run (%,d of %,d), and %s is %s.",
                        Analysis.percent(lines),
                        what,
                        lines.getCoveredCount(),
                        lines.getTotalCount(),
                        option.name,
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
