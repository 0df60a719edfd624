package dev.rune.schedule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How far one module has come. */
final class ModuleProgress {
    private static final int NONE = Integer.MAX_VALUE;

    final int index;
    final ModulePlan plan;
    final List<ModuleProgress> successors = new ArrayList<>();
    final Deque<Integer> putOff = new ArrayDeque<>();
    final Deque<Integer> waitingTests = new ArrayDeque<>();

    /** The first step that has neither run nor been put off. */
    int cursor;

    boolean building;
    boolean testing;

    /** Later modules may build on this one. */
    private boolean released;

    /** Stock Maven would have begun this module, so a failure in it counts. */
    boolean due;

    /** The module is one of those that stock Maven would be building now. */
    boolean hasTurn;

    /** The next step has had to wait for tests. */
    boolean heldBack;

    /** The module is between two steps that count as tests, or in one. */
    boolean inTestSpan;

    /** The JVMs that the running tests need. */
    Demand demand = Demand.ONE_JVM;

    /** The step whose tests began last, or -1. */
    int testStep = -1;

    int addedJvms;
    /** The JVM that the running tests began with has nothing more to do. */
    boolean firstJvmEnded;

    Estimate estimate = Estimate.NONE;
    /** How long the run is expected to go on after this module's first step starts, and after its tests do. */
    long stepRank;

    long testRank;
    /** This becomes the rank of the module's steps once its tests have stopped waiting on them. */
    long rankOfSuccessors;

    private final Consumer<ModuleProgress> onReady;
    private int unreleasedPredecessors;
    private int openPredecessors;

    int failedStep = NONE;

    /** The first steps that ran ahead and are not reviewed yet. */
    private int firstAheadOfOtherModules = NONE;

    private int firstAheadOfOwnTests = NONE;

    ModuleProgress(int index, ModulePlan plan, List<ModuleProgress> predecessors, Consumer<ModuleProgress> onReady) {
        this.onReady = onReady;
        this.index = index;
        this.plan = plan;
        predecessors.forEach(predecessor -> predecessor.successors.add(this));
        unreleasedPredecessors = predecessors.size();
        openPredecessors = predecessors.size();
    }

    boolean hasFailed() {
        return failedStep != NONE;
    }

    /** Drops the steps after a failed one. Earlier steps still run, as under stock Maven, and may fail in its place. */
    void fail(int step) {
        failedStep = Math.min(failedStep, step);
        putOff.removeIf(later -> later > step);
        waitingTests.removeIf(later -> later > step);
    }

    /** True if what ran ahead of other modules could be reviewed, were the module idle. */
    boolean awaitsReview() {
        return firstAheadOfOtherModules != NONE && predecessorsEnded();
    }

    /** Returns the review that is due, at most once. */
    @Nullable
    Action takeReview() {
        if (building || isTesting()) {
            return null;
        }
        Action review = null;
        if (awaitsReview()) {
            review = action(Action.Type.REVIEW_AFTER_OTHER_MODULES, firstAheadOfOtherModules);
            firstAheadOfOtherModules = NONE;
        } else if (firstAheadOfOwnTests != NONE && !hasOpenTests()) {
            // After a failure of the tests, stock Maven would not have come to those steps.
            review = failedStep < firstAheadOfOwnTests
                    ? null
                    : action(Action.Type.REVIEW_AFTER_OWN_TESTS, firstAheadOfOwnTests);
            firstAheadOfOwnTests = NONE;
        }
        return review;
    }

    /** Forgets this step and all later ones, with their failures. */
    void rewind(int step) {
        cursor = step;
        putOff.removeIf(later -> later >= step);
        waitingTests.removeIf(later -> later >= step);
        failedStep = failedStep >= step ? NONE : failedStep;
        firstAheadOfOwnTests = firstAheadOfOwnTests >= step ? NONE : firstAheadOfOwnTests;
    }

    boolean hasNextStep() {
        return !hasFailed() && cursor < plan.stepCount();
    }

    boolean hasOpenTests() {
        return isTesting() || !waitingTests.isEmpty();
    }

    boolean isTesting() {
        return testing || addedJvms > 0;
    }

    /** Returns the JVMs in use. Tests keep at least one slot until they end, for retries. */
    int runningJvms() {
        return addedJvms + (testing && (!firstJvmEnded || addedJvms == 0) ? demand.atStart : 0);
    }

    boolean predecessorsEnded() {
        return openPredecessors == 0;
    }

    boolean isBusy() {
        return building || isTesting() || inTestSpan;
    }

    void release() {
        if (!released) {
            released = true;
            plan.released();
            successors.forEach(ModuleProgress::predecessorReleased);
        }
    }

    private void predecessorReleased() {
        if (--unreleasedPredecessors == 0) {
            onReady.accept(this);
        }
    }

    void end() {
        release();
        inTestSpan = false;
        successors.forEach(successor -> successor.openPredecessors--);
    }

    void putOffLateSteps() {
        while (hasNextStep() && plan.kind(cursor).canBePutOff()) {
            putOff.add(cursor++);
        }
        if (!hasFailed() && !hasNextStep() && !plan.holdsBackLaterModules()) {
            release();
        }
    }

    void leaveEndedSpan() {
        if (inTestSpan && !hasOpenTests()) {
            inTestSpan = putOff.isEmpty()
                    ? hasNextStep() && plan.countsAsTests(cursor)
                    : plan.countsAsTests(putOff.element());
        }
    }

    Action action(Action.Type type, int step) {
        boolean isStep = type == Action.Type.RUN_STEP;
        return new Action(
                type,
                index,
                step,
                !predecessorsEnded(),
                isStep && hasOpenTests(),
                isStep && heldBack && step == cursor);
    }

    void beginStep(int step) {
        if (step == cursor) {
            cursor++;
            heldBack = false;
        } else {
            putOff.remove();
        }
        // Step 0 finds the goals, which no test can change.
        if (step > 0 && !predecessorsEnded()) {
            firstAheadOfOtherModules = Math.min(firstAheadOfOtherModules, step);
        }
        if (hasOpenTests()) {
            firstAheadOfOwnTests = Math.min(firstAheadOfOwnTests, step);
        }
        due |= predecessorsEnded();
        building = true;
        inTestSpan |= plan.countsAsTests(step);
    }

    void beginTests() {
        testStep = waitingTests.remove();
        demand = plan.demand(testStep);
        testing = true;
        firstJvmEnded = false;
    }
}
