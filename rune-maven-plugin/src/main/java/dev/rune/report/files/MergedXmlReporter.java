package dev.rune.report.files;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Counts;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import dev.rune.report.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Writes {@code rune.junit}: every suite of the build in one file, named as in the usual reports. */
public final class MergedXmlReporter implements Reporter {
    private final Path file;
    private final Function<Execution, SuiteXml> styles;

    public MergedXmlReporter(Path file, Function<Execution, SuiteXml> styles) {
        this.file = file;
        this.styles = styles;
    }

    /** Empties the file, which finds a bad path before the build and leaves no stale results to be believed. */
    @Override
    public void runStarted() throws IOException {
        ReportFiles.write(file, out -> {});
    }

    @Override
    public void runFinished(RunSummary run) throws IOException {
        ReportFiles.write(file, out -> {
            XmlWriter xml = new XmlWriter(out).start("testsuites").attribute("time", SuiteXml.seconds(run.millis));
            SuiteXml.totals(
                    xml,
                    Counts.of(SuiteXml.results(run.executions.stream()
                            .flatMap(execution -> execution.suites.stream())
                            .collect(toList()))));
            for (ExecutionSummary execution : run.executions) {
                for (Suite suite : execution.suites) {
                    if (!suite.results().isEmpty()) {
                        styles.apply(execution.execution).write(xml, List.of(suite), false);
                    }
                }
            }
            xml.end();
        });
    }
}
