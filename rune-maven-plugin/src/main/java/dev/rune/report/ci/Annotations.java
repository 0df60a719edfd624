package dev.rune.report.ci;

import static java.util.stream.Collectors.joining;

import dev.rune.model.Status;
import dev.rune.report.BuildProblem;
import dev.rune.report.Cause;
import dev.rune.report.CoverageSummary;
import dev.rune.report.Failure;
import dev.rune.report.LineCoverage;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import dev.rune.report.console.Detail;
import dev.rune.report.console.FailureText;
import dev.rune.report.console.Words;
import dev.rune.report.failure.Explanation;
import dev.rune.report.failure.Place;
import dev.rune.report.failure.TextLine;
import dev.rune.report.failure.ValueFiles;
import dev.rune.report.failure.Visible;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Marks lines in a pull request, by GitHub's workflow commands. They come at a run's end, when its worst is known. */
final class Annotations implements Reporter {
    /** GitHub keeps this many errors of a step, and as many warnings. */
    private static final int MAX_OF_A_LEVEL = 10;

    private static final int MAX_MESSAGE_CHARS = 4000;
    private static final int MAX_TITLE_CHARS = 250;

    private final Path root;
    private final Path repository;
    private final Consumer<String> out;
    private final List<String> errors = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private Map<String, List<int[]>> missed = Map.of();

    /** Rune's paths start at the root, and GitHub's at the repository. */
    Annotations(Path root, Path repository, Consumer<String> out) {
        this.root = root;
        this.repository = repository;
        this.out = out;
    }

    @Override
    public void coverageMeasured(CoverageSummary coverage) {
        coverage.changed.ifPresent(changed -> missed = changed.missed);
    }

    @Override
    public void runFinished(RunSummary run) throws IOException {
        for (BuildProblem problem : firstFew(run.problems)) {
            String title = (problem.module + " " + problem.goal).strip();
            errors.add(
                    command("error", problem.place.map(this::at), title.isEmpty() ? "Rune" : title, problem.message));
        }
        for (Cause cause : firstFew(run.causes)) {
            errors.add(command("error", cause));
        }
        for (Failure flaky : firstFew(run.failures(result -> result.status() == Status.FLAKY))) {
            warnings.add(command("warning", Cause.of(flaky)));
        }
        missed.forEach((file, ranges) -> ranges.forEach(range -> warnings.add(command(
                "warning",
                Optional.of(at(file, range[0]) + ",endLine=" + range[1]),
                "Changed, and not tested",
                "No test ran " + (range[0] == range[1] ? "line " : "lines ") + LineCoverage.text(List.of(range))
                        + "."))));
        if (!errors.isEmpty() || !warnings.isEmpty()) {
            // A command counts only at the start of a line, and a test's output may have left one open.
            out.accept(Stream.concat(firstFew(errors).stream(), firstFew(warnings).stream())
                    .collect(joining("\n", "\n", "\n")));
        }
    }

    private String command(String level, Cause cause) throws IOException {
        Failure failure = cause.first();
        Explanation why = failure.explain();
        List<TextLine> lines = new FailureText(Visible.UNICODE, Detail.LARGE).of(cause);
        return command(
                level,
                why.blamedFrame().map(why.places()::get).map(this::at),
                Words.fullName(failure.result.test),
                lines.stream().map(line -> line.text).collect(joining("\n")));
    }

    private static String command(String level, Optional<String> place, String title, String message) {
        String text = message.lines().map(Words::printable).collect(joining("\n"));
        return "::" + level + " " + place.map(known -> known + ",").orElse("")
                + "title=" + property(Visible.cut(Words.printable(title), MAX_TITLE_CHARS))
                + "::" + data(Visible.cut(text, MAX_MESSAGE_CHARS));
    }

    private String at(Place place) {
        return at(place.file, place.line);
    }

    private String at(String file, int line) {
        return "file=" + property(ValueFiles.relative(repository, root.resolve(file)))
                + (line > 0 ? ",line=" + line : "");
    }

    private static <T> List<T> firstFew(List<T> all) {
        return all.subList(0, Math.min(all.size(), MAX_OF_A_LEVEL));
    }

    /** The runner writes an annotation's text to the log, where {@code ##[} would be markup. */
    private static String data(String text) {
        return text.replace("%", "%25")
                .replace("\r", "%0D")
                .replace("\n", "%0A")
                .replace("##[", "##\\[");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
