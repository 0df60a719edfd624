package dev.rune.schedule;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what runs next. It is plain state: the caller brings the threads.
 *
 * <p>Only early steps leave stock Maven's order, and tests if the budget lets them. All other steps and a module's
 * verdict wait until the module's predecessors have ended, so verdicts fall as they would have. What has left that
 * order is reviewed when its turn comes, and may then run again.
 */
public final class Scheduler {
    private final Budget budget;
    private final List<ModuleProgress> modules = new ArrayList<>();
    /** Modules that could begin. They are looked at one by one, so a choice costs no more in a wide reactor. */
    private final Queue<ModuleProgress> ready =
            new PriorityQueue<>(Comparator.<ModuleProgress>comparingLong(module -> -module.stepRank)
                    .thenComparingInt(module -> module.index));

    private final Set<ModuleProgress> active = new LinkedHashSet<>();
    private final Set<ModuleProgress> busy = new HashSet<>();
    private long workNotBegun;
    private int ended;
    private int jobs;
    private int turns;
    private boolean ranked;
    private boolean exclusiveRunning;
    private boolean shortOfMemory;

    public Scheduler(Budget budget) {
        this.budget = budget;
        jobs = budget.jobs;
    }

    /** Makes a scheduler that runs up to {@code width} steps at once, and beside them as many modules' tests. */
    public Scheduler(int width) {
        this(Budget.of(1, width, Optional.of(2 * width), Optional.empty(), false));
    }

    /** Adds the next module. Its predecessors are the indexes of those that stock Maven ends before it begins it. */
    public void add(ModulePlan plan, List<Integer> predecessors) {
        ModuleProgress module = new ModuleProgress(
                modules.size(), plan, predecessors.stream().map(modules::get).collect(toList()), ready::add);
        modules.add(module);
    }

    public boolean isDone() {
        return ended == modules.size();
    }

    /** True once a JVM has had to wait although a slot was free. */
    public boolean wasShortOfMemory() {
        return shortOfMemory;
    }

    /** Returns null if nothing more can start until something has been {@link #completed}, or a backlog has grown. */
    public @Nullable Action next() {
        if (exclusiveRunning) {
            return null;
        }
        if (!ranked) {
            rank();
        }
        busy.removeIf(module -> !module.isBusy());
        Slots slots = new Slots(budget, jobs, busy);
        Choice choice = new Choice(slots, jobs, workNotBegun);
        for (ModuleProgress module : active) {
            Action review = module.plan.isStopped() && !module.hasTurn ? null : module.takeReview();
            if (review != null) {
                return review;
            }
            Action.Type verdict = offer(module, slots, choice);
            if (verdict != null) {
                return end(module, verdict);
            }
        }
        while (!ready.isEmpty() && slots.fitAnyStep() && choice.wouldTakeStep(ready.element().stepRank)) {
            ModuleProgress module = ready.remove();
            active.add(module);
            Action.Type verdict = offer(module, slots, choice);
            if (verdict != null) {
                return end(module, verdict);
            }
        }
        Action action = choice.best();
        shortOfMemory |= action == null && slots.wasShortOfMemory();
        if (action != null) {
            begin(action);
        } else if (!isDone() && slots.isIdle()) {
            throw new IllegalStateException("Rune's scheduler has modules left, but nothing that can run");
        }
        return action;
    }

    /** The tests' first JVM has ended, while added ones may go on. */
    public void firstJvmEnded(Action tests) {
        modules.get(tests.module).firstJvmEnded = true;
    }

    public void completed(Action action, StepResult result) {
        ModuleProgress module = modules.get(action.module);
        if (action.isReview()) {
            if (result == StepResult.REDO) {
                module.rewind(action.step);
            }
        } else if (action.type == Action.Type.RUN_TESTS) {
            module.testing = false;
        } else if (action.type == Action.Type.ADD_JVM) {
            module.addedJvms--;
        } else {
            module.building = false;
            exclusiveRunning = false;
        }
        if (result == StepResult.FAILED) {
            module.fail(action.step);
        } else if (result == StepResult.TESTS_READY && action.step < module.failedStep) {
            module.waitingTests.add(action.step);
            module.stepRank = module.rankOfSuccessors;
            jobs = Math.max(jobs, module.plan.demand(action.step).forks);
        }
        // The span ends here, before slots are counted again, so that it does not keep holding its group.
        if (!module.building) {
            module.leaveEndedSpan();
        }
    }

    /** Ranks each module by the longest chain of work that waits on it. Equal ranks keep the reactor's order. */
    private void rank() {
        for (int index = modules.size() - 1; index >= 0 && budget.reorders(); index--) {
            ModuleProgress module = modules.get(index);
            module.estimate = module.plan.estimate();
            workNotBegun += module.estimate.build + module.estimate.tests;
            long laterSteps = 0;
            long laterTests = 0;
            for (ModuleProgress successor : module.successors) {
                laterSteps = Math.max(laterSteps, successor.stepRank);
                laterTests = Math.max(laterTests, budget.testsOvertake() ? 0 : successor.testRank);
            }
            module.testRank = module.estimate.testsOn(Math.max(1, jobs / 2)) + laterTests;
            module.stepRank = module.estimate.build + Math.max(module.testRank, laterSteps);
            module.rankOfSuccessors = laterSteps;
        }
        modules.stream().filter(ModuleProgress::predecessorsEnded).forEach(ready::add);
        ranked = true;
    }

    /** Offers what the module could start. Returns its verdict instead, if that is due. */
    private Action.@Nullable Type offer(ModuleProgress module, Slots slots, Choice choice) {
        boolean inOrder = module.predecessorsEnded();
        boolean stopped = module.plan.isStopped();
        module.due |= inOrder && !stopped && module.cursor > 0;
        if (module.testing) {
            choice.offerJvm(module);
        }
        // A module that has its turn goes on after a halt elsewhere, so that what it started is also shut down.
        if (stopped && !module.hasTurn) {
            return abandon(module, inOrder);
        }
        boolean testsMayStart = budget.testsOvertake() || (inOrder && !module.awaitsReview() && canHaveTurn(module));
        if (testsMayStart && !module.isTesting() && !module.waitingTests.isEmpty()) {
            choice.offerTests(module);
        }
        if (module.building) {
            return null;
        }
        module.putOffLateSteps();
        boolean caughtUp = inOrder && !module.hasOpenTests();
        int step = caughtUp && !module.putOff.isEmpty()
                ? module.putOff.element()
                : module.hasNextStep() ? module.cursor : -1;
        if (step < 0 || (stopped && module.plan.kind(step) == StepKind.PUBLISH)) {
            return !caughtUp
                    ? null
                    : module.hasFailed() ? Action.Type.FAIL : step < 0 ? Action.Type.SUCCEED : Action.Type.SKIP;
        }
        boolean early = module.plan.kind(step) == StepKind.EARLY;
        module.heldBack |= !early && !caughtUp;
        if ((early || (caughtUp && canHaveTurn(module))) && slots.fitStep(module, step)) {
            choice.offerStep(module, step);
        }
        return null;
    }

    private Action.@Nullable Type abandon(ModuleProgress module, boolean inOrder) {
        if (module.building || module.isTesting()) {
            return null;
        }
        module.release();
        return !inOrder ? null : module.due && module.hasFailed() ? Action.Type.FAIL : Action.Type.SKIP;
    }

    private void begin(Action action) {
        ModuleProgress module = modules.get(action.module);
        busy.add(module);
        if (action.type == Action.Type.ADD_JVM) {
            module.addedJvms++;
        } else if (action.type == Action.Type.RUN_TESTS) {
            workNotBegun -= module.testStep < 0 ? module.estimate.tests : 0;
            module.beginTests();
            takeTurnIf(!budget.testsOvertake(), module);
        } else {
            StepKind kind = module.plan.kind(action.step);
            workNotBegun -= action.step == 0 ? module.estimate.build : 0;
            module.beginStep(action.step);
            takeTurnIf(kind != StepKind.EARLY, module);
            exclusiveRunning = kind == StepKind.EXCLUSIVE;
        }
    }

    private boolean canHaveTurn(ModuleProgress module) {
        return module.hasTurn || turns < budget.width;
    }

    private void takeTurnIf(boolean needed, ModuleProgress module) {
        if (needed && !module.hasTurn) {
            module.hasTurn = true;
            turns++;
        }
    }

    private Action end(ModuleProgress module, Action.Type verdict) {
        turns -= module.hasTurn ? 1 : 0;
        module.end();
        active.remove(module);
        ended++;
        return module.action(verdict, module.failedStep);
    }
}
