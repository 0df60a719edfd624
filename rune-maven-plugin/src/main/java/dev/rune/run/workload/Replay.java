package dev.rune.run.workload;

import dev.rune.jvm.Job;
import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Outcome;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs suspects and then their victim in one JVM, and reports to nobody. */
final class Replay implements Job {
    private final TestResult victim;
    private final Deque<Batch> batches = new ArrayDeque<>();
    private boolean victimRan;
    private boolean victimFailed;
    private boolean complete;

    Replay(List<TestCase> suspects, TestResult victim, Set<String> culprits) {
        this.victim = victim;
        Address own = victim.test.address;
        List<Address> classes = new ArrayList<>();
        List<Address> last = new ArrayList<>();
        suspects.stream()
                .map(test -> test.address)
                .forEach(suspect -> (suspect.selector.isEmpty() ? classes : last).add(suspect));
        last.add(own);
        // The suspect classes get an earlier batch, because a framework chooses the order within a batch.
        if (!classes.isEmpty()) {
            batches.add(Batch.of(classes).without(culprits, culprits));
        }
        batches.add(Batch.of(last));
    }

    /** Returns whether the victim failed as before, or empty if it gave no result. */
    synchronized Optional<Boolean> victimFailed() {
        return complete && victimRan ? Optional.of(victimFailed) : Optional.empty();
    }

    @Override
    public synchronized @Nullable Batch nextBatch(boolean freshJvm) {
        return batches.poll();
    }

    @Override
    public synchronized void testFinished(TestCase test, Attempt attempt) {
        Address own = victim.test.address;
        if (batches.isEmpty() && test.address.fingerprint == own.fingerprint) {
            victimRan |= attempt.outcome != Outcome.SKIPPED;
            victimFailed |= attempt.outcome.isRed() && attempt.problem.type.equals(victim.first().problem.type);
        } else if (batches.isEmpty() && Selectors.isBelow(test.address.selector, own.selector)) {
            // A class that works has no result of its own, so a result of one of its tests shows that it ran.
            victimRan = true;
        }
    }

    @Override
    public synchronized void batchFinished() {
        complete = batches.isEmpty();
    }
}
