package dev.rune.schedule;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** How far one module has come. */
final class ModuleProgress {
    private static final int NONE = Integer.MAX_VALUE;

    final int index;
    final ModulePlan plan;
    final List<ModuleProgress> predecessors;
    final Deque<Integer> putOff = new ArrayDeque<>();
    final Deque<Integer> waitingTests = new ArrayDeque<>();

    /** The first step that has neither run nor been put off. */
    int cursor;

    boolean building;
    boolean testing;

    /** Later modules may build on this one. */
    boolean released;

    /** Stock Maven would have begun this module, so a failure in it counts. */
    boolean due;

    /** The module is one of those that stock Maven would be building now. */
    boolean hasTurn;

    boolean ended;
    int failedStep = NONE;

    ModuleProgress(int index, ModulePlan plan, List<ModuleProgress> predecessors) {
        this.index = index;
        this.plan = plan;
        this.predecessors = predecessors;
    }

    boolean hasFailed() {
        return failedStep != NONE;
    }

    /** Steps before the failed one still run, as under stock Maven, and one of them may turn out to be the failure. */
    void fail(int step) {
        failedStep = Math.min(failedStep, step);
        putOff.removeIf(later -> later > step);
        waitingTests.removeIf(later -> later > step);
    }

    boolean hasNextStep() {
        return !hasFailed() && cursor < plan.stepCount();
    }

    boolean hasOpenTests() {
        return testing || !waitingTests.isEmpty();
    }

    boolean predecessorsEnded() {
        return predecessors.stream().allMatch(module -> module.ended);
    }

    boolean predecessorsReleased() {
        return predecessors.stream().allMatch(module -> module.released);
    }

    void putOffLateSteps() {
        while (hasNextStep() && plan.kind(cursor).canBePutOff()) {
            putOff.add(cursor++);
        }
        released |= !hasFailed() && !hasNextStep() && !plan.holdsBackLaterModules();
    }
}
