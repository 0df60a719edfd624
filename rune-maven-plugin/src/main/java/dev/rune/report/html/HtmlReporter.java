package dev.rune.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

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

/** Writes {@code rune.html}: one page that loads nothing. Only its search needs a script. */
public final class HtmlReporter implements Reporter {
    private final Path file;
    private final String project;
    private final List<Span> spans = new ArrayList<>();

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
    public void runFinished(RunSummary run) throws IOException {
        ReportFiles.write(file, out -> {
            out.write(resource("head.html"));
            try {
                writeBody(run, new Html(out));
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
        TestSections tests = new TestSections(run, html);
        tests.writeAll();
        if (!spans.isEmpty()) {
            new Timeline(spans).writeTo(html);
        }
        tests.writeModulesAndSlowTests();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(HtmlReporter.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
