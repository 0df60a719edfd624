package dev.rune.extension.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import dev.rune.report.console.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one build of the copy gave. */
final class Build {
    private static final Pattern ERROR = Pattern.compile("(\\[ERROR] .*\\w.*)");
    private static final int MAX_ERROR_LINES = 8;

    final boolean succeeded;
    final long millis;
    final Path log;
    final TestOutcomes tests;
    final Map<String, Observed> entries;

    Build(boolean succeeded, long millis, Path log, TestOutcomes tests, Map<String, Observed> entries) {
        this.succeeded = succeeded;
        this.millis = millis;
        this.log = log;
        this.tests = tests;
        this.entries = entries;
    }

    /** Returns the first group of each line of a log that matches. */
    static List<String> find(Path log, Pattern pattern) throws IOException {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
            return in.lines()
                    .map(line -> pattern.matcher(Words.printable(line)))
                    .filter(Matcher::matches)
                    .map(line -> line.group(1))
                    .distinct()
                    .collect(toList());
        }
    }

    /** Returns the first errors in the log, without Maven's hints. */
    List<String> errors() throws IOException {
        return find(log, ERROR).stream()
                .takeWhile(line -> !line.contains("To see the full stack trace"))
                .limit(MAX_ERROR_LINES)
                .collect(toList());
    }

    String outcome() {
        return Words.counts(tests.counts) + (succeeded ? "" : ", and the build failed");
    }
}
