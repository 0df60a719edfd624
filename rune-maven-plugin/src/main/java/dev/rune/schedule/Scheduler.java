package dev.rune.schedule;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what runs next. It is plain state: the caller brings the threads.
 *
 * <p>Only early steps leave stock Maven's order. Tests, all other steps and a module's verdict wait until the module's
 * predecessors have ended, so verdicts fall as they would have.
 */
public final class Scheduler {
    private final int width;
    private final List<ModuleProgress> modules = new ArrayList<>();
    private final Set<ModuleProgress> open = new LinkedHashSet<>();
    private int runningSteps;
    private int runningTests;
    private int turns;
    private boolean exclusiveRunning;

    /** The width is Maven's thread count: so many steps may run at once, and beside them so many modules' tests. */
    public Scheduler(int width) {
        this.width = width;
    }

    /** Adds the next module. Its predecessors are the indexes of those that stock Maven ends before it begins it. */
    public void add(ModulePlan plan, List<Integer> predecessors) {
        ModuleProgress module = new ModuleProgress(
                modules.size(), plan, predecessors.stream().map(modules::get).collect(toList()));
        modules.add(module);
        open.add(module);
    }

    public boolean isDone() {
        return open.isEmpty();
    }

    /** Returns null if nothing more can start until something has been {@link #completed}. */
    public @Nullable Action next() {
        if (exclusiveRunning) {
            return null;
        }
        for (ModuleProgress module : open) {
            Action action = module.predecessorsReleased() ? advance(module) : null;
            if (action != null) {
                return action;
            }
        }
        if (!isDone() && runningSteps + runningTests == 0) {
            throw new IllegalStateException("Rune's scheduler has modules left, but nothing that can run");
        }
        return null;
    }

    public void completed(Action action, StepResult result) {
        ModuleProgress module = modules.get(action.module());
        if (action.type() == Action.Type.RUN_TESTS) {
            module.testing = false;
            runningTests--;
        } else {
            module.building = false;
            runningSteps--;
            exclusiveRunning = false;
        }
        if (result == StepResult.FAILED) {
            module.fail(action.step());
        } else if (result == StepResult.TESTS_READY && action.step() < module.failedStep) {
            module.waitingTests.add(action.step());
        }
    }

    private @Nullable Action advance(ModuleProgress module) {
        boolean inOrder = module.predecessorsEnded();
        boolean stopped = module.plan.isStopped();
        module.due |= inOrder && !stopped && module.cursor > 0;
        // A module that has its turn goes on after a halt elsewhere, so that what it started is also shut down.
        if (stopped && !module.hasTurn) {
            return abandon(module, inOrder);
        }
        if (inOrder && !module.testing && !module.waitingTests.isEmpty() && takeTurn(module)) {
            module.testing = true;
            runningTests++;
            return new Action(Action.Type.RUN_TESTS, module.index, module.waitingTests.remove(), false, false);
        }
        if (module.building) {
            return null;
        }
        module.putOffLateSteps();
        boolean caughtUp = inOrder && !module.hasOpenTests();
        if (caughtUp && !module.putOff.isEmpty()) {
            int step = module.putOff.element();
            return stopped && module.plan.kind(step) == StepKind.PUBLISH
                    ? end(module, module.hasFailed() ? Action.Type.FAIL : Action.Type.SKIP)
                    : start(module, step, true);
        }
        if (module.hasNextStep()) {
            boolean early = module.plan.kind(module.cursor) == StepKind.EARLY;
            return early || caughtUp ? start(module, module.cursor, inOrder) : null;
        }
        return caughtUp ? end(module, module.hasFailed() ? Action.Type.FAIL : Action.Type.SUCCEED) : null;
    }

    private @Nullable Action abandon(ModuleProgress module, boolean inOrder) {
        if (module.building) {
            return null;
        }
        module.released = true;
        return inOrder ? end(module, module.due && module.hasFailed() ? Action.Type.FAIL : Action.Type.SKIP) : null;
    }

    private @Nullable Action start(ModuleProgress module, int step, boolean inOrder) {
        StepKind kind = module.plan.kind(step);
        boolean room = kind == StepKind.EXCLUSIVE ? runningSteps + runningTests == 0 : runningSteps < width;
        if (!room || (kind != StepKind.EARLY && !takeTurn(module))) {
            return null;
        }
        if (step == module.cursor) {
            module.cursor++;
        } else {
            module.putOff.remove();
        }
        module.due |= inOrder;
        module.building = true;
        runningSteps++;
        exclusiveRunning = kind == StepKind.EXCLUSIVE;
        return new Action(Action.Type.RUN_STEP, module.index, step, !inOrder, module.hasOpenTests());
    }

    private boolean takeTurn(ModuleProgress module) {
        if (!module.hasTurn && turns < width) {
            module.hasTurn = true;
            turns++;
        }
        return module.hasTurn;
    }

    private Action end(ModuleProgress module, Action.Type verdict) {
        turns -= module.hasTurn ? 1 : 0;
        module.released = true;
        module.ended = true;
        open.remove(module);
        return new Action(verdict, module.index, module.failedStep, false, false);
    }
}
