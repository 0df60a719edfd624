package dev.rune.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.rune.jvm.JvmGroup;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.report.console.Words;
import dev.rune.run.workload.ExecutionRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Words how one execution's JVMs were lost. Whatever Surefire complains of is a fault, unless a result explains it. */
final class LostJvms {
    private static final Pattern EXIT_CODE = Pattern.compile("Process Exit Code: (-?\\d+)");
    private static final Pattern COMMAND = Pattern.compile("Command was.*");
    /** Matches Surefire's own stack frames, and its pointers to folders that say nothing of the loss. */
    private static final Pattern NOISE = Pattern.compile(
            "(?m)^(There are test failures\\.|(See|Please refer to) .*|\\s+at (\\S+/)?(org\\.apache\\.maven|org\\.codehaus\\.plexus|dev\\.rune|java|jdk)\\..*)$\\R?");

    /** Matches all that Surefire says of a JVM that ran to its end and then exited badly. Of other losses it says more. */
    private static final Pattern BAD_EXIT = Pattern.compile(
            "Error occurred in starting fork, check output in log|ExecutionException|Caused by:|\\.\\.\\. \\d+ more"
                    + "|org\\.apache\\.maven\\.surefire\\.booter\\.SurefireBooterForkException:");

    private final ExecutionRecord record;
    private final List<String> losses = new ArrayList<>();
    private final Set<TestResult> described = Collections.newSetFromMap(new IdentityHashMap<>());

    LostJvms(ExecutionRecord record) {
        this.record = record;
    }

    static boolean isAboutAJvm(String complaint) {
        return EXIT_CODE.matcher(complaint).find();
    }

    /** Explains a lease's losses. Surefire hears of no test, so where Rune can name one, that replaces the complaint. */
    synchronized void leaseEnded(String complaint, JvmGroup jvms, boolean stopped) {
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

    /** A sentence for each group of tests that crashed or timed out. */
    synchronized List<String> losses() {
        // Repeated tests get their results only when the last JVM has ended.
        describe(takeNewFatalResults(any -> true), "");
        return List.copyOf(losses);
    }

    private List<TestResult> takeNewFatalResults(Predicate<TestCase> ofLease) {
        return record.fatalResults().stream()
                .filter(result -> ofLease.test(result.test) && described.add(result))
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
                .map(result -> Words.fullName(result.test))
                .collect(joining(", "));
    }
}
