package dev.rune.worker;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.rune.console.Words;
import dev.rune.control.Stop;
import dev.rune.jvm.JvmGroup;
import dev.rune.model.Outcome;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.workload.ExecutionRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Words what makes one execution red. */
final class Verdict {
    private static final Pattern EXIT_CODE = Pattern.compile("Process Exit Code: (-?\\d+)");
    private static final Pattern COMMAND = Pattern.compile("Command was.*");
    /** Surefire's own frames, and its pointers to folders that have nothing on the matter. */
    private static final Pattern NOISE = Pattern.compile(
            "(?m)^(There are test failures\\.|(See|Please refer to) .*|\\s+at (\\S+/)?(org\\.apache\\.maven|org\\.codehaus\\.plexus|dev\\.rune|java|jdk)\\..*)$\\R?");

    /** All that Surefire says of a JVM that ran to its end and then exited badly. Of any other it says more. */
    private static final Pattern BAD_EXIT = Pattern.compile(
            "Error occurred in starting fork, check output in log|ExecutionException|Caused by:|\\.\\.\\. \\d+ more"
                    + "|org\\.apache\\.maven\\.surefire\\.booter\\.SurefireBooterForkException:");

    private final ExecutionRecord record;
    private final List<String> losses = new ArrayList<>();
    private final Set<TestResult> described = Collections.newSetFromMap(new IdentityHashMap<>());
    private @Nullable Stop stop;

    Verdict(ExecutionRecord record) {
        this.record = record;
    }

    /** As Surefire words it. */
    static String ofExit(int status) {
        return "A test JVM ended badly. Process Exit Code: " + status;
    }

    static boolean isAboutAJvm(String complaint) {
        return EXIT_CODE.matcher(complaint).find();
    }

    /** Surefire hears of no test, so where Rune can name one it replaces Surefire's complaint. */
    synchronized void launchEnded(String complaint, JvmGroup jvms, boolean stopped) {
        List<TestResult> recent = takeNewFatalResults(jvms::blames);
        Set<String> exitCodes = EXIT_CODE
                .matcher(complaint)
                .results()
                .map(code -> code.group(1))
                .collect(toCollection(LinkedHashSet::new));
        String how = exitCodes.isEmpty() || jvms.anyStopped() ? "" : " with exit code " + String.join(", ", exitCodes);
        describe(recent, how);
        String rest = NOISE.matcher(complaint).replaceAll("").strip();
        boolean onlyBadExits =
                !rest.isEmpty() && BAD_EXIT.matcher(rest).replaceAll("").isBlank();
        boolean explained = stopped
                || !recent.isEmpty()
                || (jvms.anyStopped() && !record.faults().isEmpty())
                || (jvms.anyExitForced() && !jvms.anyLost() && onlyBadExits);
        if (!explained && !jvms.anyConnected() && !exitCodes.isEmpty()) {
            String command = COMMAND.matcher(complaint)
                    .results()
                    .map(found -> found.group())
                    .findFirst()
                    .orElse("");
            record.fault(
                    ("The test JVM could not start, and ended" + how + ".\n" + jvms.startUpOutput() + command).strip());
        } else if (!explained && !complaint.isEmpty()) {
            record.fault(rest.isEmpty() ? complaint : rest);
        }
    }

    void stopped(Stop reason) {
        stop = reason;
    }

    /** Describes what no setting may excuse: a stop, or a lost JVM, test, event or report. */
    synchronized Optional<String> fatal() {
        // Repeated tests get their results only when the last JVM has ended.
        describe(takeNewFatalResults(any -> true), "");
        List<String> lines = new ArrayList<>();
        if (stop != null) {
            lines.add(stop.reason() + ".");
        }
        lines.addAll(losses);
        lines.addAll(record.faults());
        if (record.counts().cancelled() > 0) {
            lines.add("Not every test has run: " + Words.counts(record.counts()) + ".");
        }
        return lines.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines));
    }

    /** The stop, if nothing but a failure elsewhere is wrong with this execution. */
    Optional<Stop> cancellation() {
        boolean innocent = record.counts().failed() == 0 && record.faults().isEmpty();
        return Optional.ofNullable(stop).filter(reason -> innocent && reason.outcome() == Outcome.CANCELLED);
    }

    /** False if there may be tests without a result. */
    boolean isComplete() {
        return stop == null && record.faults().isEmpty() && record.counts().cancelled() == 0;
    }

    /** Describes too many flaky tests. A limit of 0 is none. */
    Optional<String> ofFlakes(boolean failOnFlaky, int flakeLimit) {
        int flaky = record.counts().flakyOutsideQuarantine();
        if (failOnFlaky && flaky > 0) {
            return Optional.of("There are flaky tests: " + flaky + ", and rune.failOnFlaky is set.");
        }
        return flakeLimit > 0 && flaky >= flakeLimit
                ? Optional.of("Too many flaky tests: " + flaky + ", and failOnFlakeCount is " + flakeLimit + ".")
                : Optional.empty();
    }

    Optional<String> ofFailures() {
        return record.counts().failed() > 0
                ? Optional.of("There are test failures: " + Words.counts(record.counts()) + ".")
                : Optional.empty();
    }

    private List<TestResult> takeNewFatalResults(Predicate<TestCase> ofLaunch) {
        return record.fatalResults().stream()
                .filter(result -> ofLaunch.test(result.test()) && described.add(result))
                .collect(toList());
    }

    private void describe(List<TestResult> fatal, String how) {
        String crashed = names(fatal, Status.CRASHED);
        String timedOut = names(fatal, Status.TIMED_OUT);
        if (!crashed.isEmpty()) {
            losses.add("A test JVM ended" + how + " while running " + crashed + ".");
        }
        if (!timedOut.isEmpty()) {
            losses.add("Timed out: " + timedOut + ".");
        }
    }

    private static String names(List<TestResult> results, Status status) {
        return results.stream()
                .filter(result -> result.status() == status)
                .map(result -> Words.fullName(result.test()))
                .collect(joining(", "));
    }
}
