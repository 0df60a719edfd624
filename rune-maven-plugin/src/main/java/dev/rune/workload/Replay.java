package dev.rune.workload;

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
        Address own = victim.test().address();
        List<Address> classes = new ArrayList<>();
        List<Address> last = new ArrayList<>();
        suspects.stream()
                .map(TestCase::address)
                .forEach(suspect -> (suspect.selector().isEmpty() ? classes : last).add(suspect));
        last.add(own);
        // Two batches, because a framework chooses the order within one.
        if (!classes.isEmpty()) {
            batches.add(Batch.of(classes).without(culprits, culprits));
        }
        batches.add(Batch.of(last));
    }

    /** Empty if the victim gave no result. */
    synchronized Optional<Boolean> victimFailed() {
        return complete && victimRan ? Optional.of(victimFailed) : Optional.empty();
    }

    @Override
    public synchronized @Nullable Batch nextBatch(boolean freshJvm) {
        return batches.poll();
    }

    @Override
    public synchronized void testFinished(TestCase test, Attempt attempt) {
        Address own = victim.test().address();
        if (batches.isEmpty() && test.address().fingerprint() == own.fingerprint()) {
            victimRan |= attempt.outcome() != Outcome.SKIPPED;
            victimFailed |= attempt.outcome().isRed()
                    && attempt.problem().type().equals(victim.first().problem().type());
        } else if (batches.isEmpty() && Selectors.isBelow(test.address().selector(), own.selector())) {
            // A class has no result of its own when it works.
            victimRan = true;
        }
    }

    @Override
    public synchronized void batchFinished() {
        complete = batches.isEmpty();
    }
}
