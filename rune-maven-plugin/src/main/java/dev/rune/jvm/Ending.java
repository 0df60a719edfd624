package dev.rune.jvm;

import static java.util.stream.Collectors.toList;

import dev.rune.jvm.control.Stop;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestCase;
import dev.rune.progress.Activities;
import dev.rune.progress.Activity;
import dev.rune.progress.Stacks;
import dev.rune.progress.Stragglers;
import java.util.List;

/** Why a JVM ends early, and what was running at that moment. Whatever it reports afterwards does not count. */
final class Ending {
    private final Outcome outcome;
    private final Problem cause;
    final List<Activity> culprits;
    final List<TestCase> running;
    private final long at = Activities.now();
    private Stacks stacks = Stacks.NONE;

    Ending(Outcome outcome, Problem cause, List<Activity> culprits, List<Activity> running) {
        this.outcome = outcome;
        this.cause = cause;
        this.culprits = culprits;
        this.running = running.stream().map(activity -> activity.test).collect(toList());
    }

    /** Of several tests that run side by side, the one whose method is in the trace takes the blame alone. */
    static Ending ofCrash(Problem cause, List<Activity> running) {
        Stacks trace = new Stacks(List.of(cause.trace()));
        List<Activity> shown = running.stream()
                .filter(activity -> trace.showsMethodOf(activity.test))
                .collect(toList());
        return new Ending(Outcome.CRASHED, cause, shown.isEmpty() ? running : shown, running);
    }

    /** Blames what is running for a stop. A cancellation spares a class that is merely between two tests. */
    static Ending ofStop(Stop stop, List<Activity> running) {
        List<Activity> culprits = running.stream()
                .filter(activity -> stop.outcome != Outcome.CANCELLED || !activity.test.address.isContainer())
                .collect(toList());
        return new Ending(stop.outcome, Problem.of(stop.reason), culprits, running);
    }

    void addStacks(Stacks atTheEnd) {
        stacks = atTheEnd;
    }

    String describe(String crashLogs) {
        return cause.summary() + crashLogs;
    }

    Attempt attemptOf(Activity culprit, String crashLogs) {
        String message = describe(crashLogs);
        Problem problem = cause.trace().isEmpty() && (outcome == Outcome.TIMED_OUT || !stacks.threads.isEmpty())
                ? stacks.problem(culprit.test, outcome == Outcome.TIMED_OUT ? Stragglers.TIMEOUT_TYPE : "", message)
                : cause.withMessage(message);
        return culprit.endedBy(outcome, problem, at);
    }
}
