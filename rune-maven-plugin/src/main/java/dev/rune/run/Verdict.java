package dev.rune.run;

import dev.rune.jvm.control.Stop;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.report.Completion;
import dev.rune.report.console.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one execution's results mean for the build. It is a function of those results, and of what was lost on the way. */
final class Verdict {
    final Completion completion;
    final @Nullable Stop stop;

    /** What no setting may excuse: a stop, or a lost JVM, test, event or report. */
    final Optional<String> fatal;

    /** Says that there are more flaky tests than are allowed. */
    final Optional<String> tooFlaky;

    /** What {@code testFailureIgnore} may excuse. */
    final Optional<String> failure;

    /**
     * Works out the verdict.
     *
     * @param losses describe the tests that crashed or timed out
     * @param faults describe what was lost that no test's result shows
     * @param flakeLimit Surefire's {@code failOnFlakeCount}, of which 0 is none
     */
    Verdict(
            Counts counts,
            List<String> losses,
            List<String> faults,
            @Nullable Stop stop,
            boolean failOnFlaky,
            int flakeLimit) {
        this.stop = stop;
        List<String> lines = new ArrayList<>(stop == null ? List.of() : List.of(stop.reason + "."));
        lines.addAll(losses);
        lines.addAll(faults);
        if (counts.cancelled() > 0) {
            lines.add("Not every test has run: " + Words.counts(counts) + ".");
        }
        fatal = lines.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines));
        tooFlaky = ofFlakes(counts.flakyOutsideQuarantine(), failOnFlaky, flakeLimit);
        failure =
                counts.failed() > 0 ? Optional.of("There are test failures: " + Words.counts(counts) + ".") : tooFlaky;
        if (stop != null && stop.outcome == Outcome.CANCELLED && counts.failed() == 0 && faults.isEmpty()) {
            completion = Completion.CANCELLED;
        } else if (stop != null || !faults.isEmpty() || counts.cancelled() > 0) {
            completion = Completion.INCOMPLETE;
        } else {
            completion = tooFlaky.isPresent() ? Completion.TOO_FLAKY : Completion.COMPLETE;
        }
    }

    private static Optional<String> ofFlakes(int flaky, boolean failOnFlaky, int limit) {
        if (failOnFlaky && flaky > 0) {
            return Optional.of("There are flaky tests: " + flaky + ", and rune.failOnFlaky is set.");
        }
        return limit > 0 && flaky >= limit
                ? Optional.of("Too many flaky tests: " + flaky + ", and failOnFlakeCount is " + limit + ".")
                : Optional.empty();
    }
}
