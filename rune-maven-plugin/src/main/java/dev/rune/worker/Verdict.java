package dev.rune.worker;

import dev.rune.console.Words;
import dev.rune.model.Counts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words what makes an execution red. */
final class Verdict {
    private static final Pattern EXIT_CODE = Pattern.compile("Process Exit Code: (-?\\d+)");

    private Verdict() {}

    /**
     * Describes what no setting may excuse: a lost JVM, event or report.
     *
     * @param surefireError what Surefire itself complained of, or else empty
     */
    static Optional<String> fatal(ExecutionRecord record, String surefireError) {
        List<String> lines = new ArrayList<>();
        Matcher exit = EXIT_CODE.matcher(surefireError);
        boolean explained = !record.crashes().isEmpty() && exit.find();
        if (!record.crashes().isEmpty()) {
            String how = explained ? " with exit code " + exit.group(1) : "";
            lines.add("A test JVM ended" + how + " while running " + String.join(", ", record.crashes()) + ".");
        }
        lines.addAll(record.faults());
        // Surefire hears only of a JVM's first class, so it would blame that one.
        String rest = surefireError
                .replaceAll("Crashed tests:\\R.*\\R?", "")
                .replace("There are test failures.", "")
                .strip();
        if (!explained && !rest.isEmpty()) {
            lines.add(rest);
        }
        return lines.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines));
    }

    /** Describes failed tests, or too many flaky ones. A limit of 0 is none. */
    static Optional<String> ofTests(Counts counts, int flakeLimit, Path reports) {
        String where = " See " + reports + " for the individual test results.";
        if (counts.failed() > 0) {
            return Optional.of("There are test failures: " + Words.counts(counts) + "." + where);
        }
        return flakeLimit > 0 && counts.flaky() >= flakeLimit
                ? Optional.of("Too many flaky tests: " + counts.flaky() + ", and failOnFlakeCount is " + flakeLimit
                        + "." + where)
                : Optional.empty();
    }
}
