package dev.rune.report.ci;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Status;
import dev.rune.model.TestResult;
import dev.rune.progress.Durations;
import dev.rune.report.BuildProblem;
import dev.rune.report.Cause;
import dev.rune.report.CoverageSummary;
import dev.rune.report.Failure;
import dev.rune.report.LineCoverage;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import dev.rune.report.Suite;
import dev.rune.report.console.Detail;
import dev.rune.report.console.FailureText;
import dev.rune.report.console.Headline;
import dev.rune.report.console.Words;
import dev.rune.report.failure.TextLine;
import dev.rune.report.failure.Visible;
import dev.rune.report.files.ReportFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes a run's summary in Markdown. Its sections add up to less than the 65,536 characters of a comment on GitHub. */
final class SummaryReporter implements Reporter {
    private static final int FAILURES_BYTES = 36_000;
    private static final int LIST_BYTES = 6000;
    private static final int MAX_DETAILED = 10;

    private final Path file;
    private final String title;
    private final Consumer<String> copy;
    private final Markdown quarantine = new Markdown("Quarantine", LIST_BYTES);
    private boolean anySteady;
    private Optional<CoverageSummary> coverage = Optional.empty();

    /** {@code copy} is given the summary too. */
    SummaryReporter(Path file, String title, Consumer<String> copy) {
        this.file = file;
        this.title = title;
        this.copy = copy;
    }

    /** Removes an earlier run's summary, so that it is not posted as this run's if this run is killed. */
    @Override
    public void runStarted() throws IOException {
        if (Files.isRegularFile(file)) {
            Files.delete(file);
        }
    }

    @Override
    public void coverageMeasured(CoverageSummary measured) {
        coverage = Optional.of(measured);
    }

    @Override
    public void steadyInQuarantine(String entry, int runs) {
        anySteady = true;
        quarantine.item(Markdown.code(entry) + Words.steadyInQuarantine("", runs));
    }

    @Override
    public void runFinished(RunSummary run) throws IOException {
        String verdict = run.isSuccess() ? "passed" : run.isAborted ? "aborted" : "failed";
        StringBuilder text =
                new StringBuilder("## " + Markdown.code(title) + " " + verdict + "\n\n" + Words.result(run) + ".\n");
        if (run.counts.cached() > 0) {
            text.append('\n').append(savings(run)).append('\n');
        }
        if (!run.problems.isEmpty() || !run.causes.isEmpty()) {
            text.append(failures(run));
        }
        List<Failure> flaky = run.failures(result -> result.status() == Status.FLAKY);
        if (!flaky.isEmpty()) {
            text.append(list(flaky, new Markdown("Flaky tests", LIST_BYTES)));
        }
        if (anySteady || run.counts.quarantined() > 0) {
            text.append(list(run.failures(TestResult::failsInQuarantine), quarantine));
        }
        coverage.ifPresent(measured -> text.append(coverage(measured)));
        ReportFiles.write(file, out -> out.append(text));
        copy.accept(text.toString());
    }

    private static String savings(RunSummary run) {
        long millis = run.executions.stream()
                .flatMap(execution -> execution.suites.stream())
                .filter(suite -> suite.results().stream().anyMatch(TestResult::isCached))
                .mapToLong(Suite::millis)
                .sum();
        return "The cache saved " + TextLine.count(run.counts.cached(), "test") + ", which had taken "
                + Durations.text(millis) + ".";
    }

    private static Markdown failures(RunSummary run) throws IOException {
        Markdown section = new Markdown("Failures", FAILURES_BYTES);
        FailureText words = new FailureText(Visible.UNICODE, Detail.QUIET);
        List<String> undetailed = new ArrayList<>();
        int told = 0;
        for (BuildProblem problem : run.problems) {
            if (++told > MAX_DETAILED || !section.block(texts(words.of(problem)), LIST_BYTES)) {
                undetailed.add(words.heading(problem));
            }
        }
        for (Cause cause : run.causes) {
            if (++told > MAX_DETAILED || !section.block(texts(words.of(cause)), LIST_BYTES)) {
                undetailed.add(Headline.of(cause, Visible.UNICODE));
            }
        }
        undetailed.forEach(line -> section.item(Markdown.code(line)));
        return section;
    }

    private static List<String> texts(List<TextLine> lines) {
        return lines.stream()
                .map(line -> (line.style == TextLine.Style.HEADING ? "" : "    ") + line.text)
                .collect(toList());
    }

    private static Markdown list(List<Failure> failures, Markdown section) {
        failures.forEach(failure -> section.item(Markdown.code(new Headline(failure, Visible.UNICODE).alone())));
        return section;
    }

    private static Markdown coverage(CoverageSummary coverage) {
        Markdown section = new Markdown("Coverage", LIST_BYTES);
        section.paragraph(coverage.headline() + ".");
        coverage.changed.ifPresent(changed -> {
            section.paragraph("Changed since " + Markdown.code(coverage.base) + ": " + changed.share()
                    + (changed.missed.isEmpty() ? "." : ". These changed lines did not run:"));
            changed.missed.forEach(
                    (path, ranges) -> section.item(Markdown.code(path + ":" + LineCoverage.text(ranges))));
        });
        return section;
    }
}
