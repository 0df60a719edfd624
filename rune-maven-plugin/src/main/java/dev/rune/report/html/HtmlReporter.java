package dev.rune.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rune.report.CoverageSummary;
import dev.rune.report.LineCoverage;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import dev.rune.report.Span;
import dev.rune.report.console.Words;
import dev.rune.report.files.ReportFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes {@code rune.html}: one page that loads nothing. Only its search needs a script. */
public final class HtmlReporter implements Reporter {
    private final Path file;
    private final String project;
    private final List<Span> spans = new ArrayList<>();
    private final List<String> steady = new ArrayList<>();
    private Optional<CoverageSummary> coverage = Optional.empty();

    public HtmlReporter(Path file, String project) {
        this.file = file;
        this.project = project;
    }

    /** Empties an earlier run's page, so that it is not taken for this run's if this run is killed. */
    @Override
    public void runStarted() throws IOException {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            ReportFiles.write(file, out -> {});
        }
    }

    @Override
    public void spanEnded(Span span) {
        spans.add(span);
    }

    @Override
    public void coverageMeasured(CoverageSummary measured) {
        coverage = Optional.of(measured);
    }

    @Override
    public void steadyInQuarantine(String entry, int runs) {
        steady.add(Words.steadyInQuarantine(entry, runs));
    }

    @Override
    public void runFinished(RunSummary run) throws IOException {
        ReportFiles.write(file, out -> {
            out.write(resource("head.html"));
            try {
                writeBody(run, new Html(out, file.toAbsolutePath().resolve("..").normalize()));
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
            out.write(resource("foot.html"));
        });
    }

    private void writeBody(RunSummary run, Html html) throws IOException {
        String verdict = run.isSuccess() ? "passed" : run.isAborted ? "aborted" : "failed";
        html.element("title", project + ": " + verdict);
        html.start("h1")
                .text(project + " ")
                .element("span", verdict, "class", run.isSuccess() ? "green" : "red")
                .end();
        html.element("p", Words.result(run) + ". Ended " + Instant.now().truncatedTo(ChronoUnit.SECONDS) + ".");
        new FailureSections(html).write(run);
        if (!steady.isEmpty()) {
            html.element("h2", "Quarantined, and passing");
            steady.forEach(sentence -> html.element("div", sentence));
        }
        coverage.ifPresent(measured -> writeCoverage(measured, html));
        TestSections tests = new TestSections(run, html);
        tests.writeAll();
        if (!spans.isEmpty()) {
            new Timeline(spans).writeTo(html);
        }
        tests.writeModulesAndSlowTests();
    }

    private static void writeCoverage(CoverageSummary coverage, Html html) {
        html.element("h2", "Coverage").start("p").text(coverage.headline() + ". ");
        coverage.pages.ifPresent(pages -> html.link("By file and line", pages));
        html.end();
        coverage.changed.ifPresent(changed -> {
            html.element("p", "Changed since " + coverage.base + ": " + changed.share() + ".");
            html.start("pre");
            changed.missed.forEach((path, ranges) -> html.text("not run  " + path + ":" + LineCoverage.text(ranges))
                    .newLine());
            html.end();
        });
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(HtmlReporter.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
