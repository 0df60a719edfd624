package dev.rune.schedule;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** What is in use of a budget at one moment, and what else would fit. */
final class Slots {
    private final Budget budget;
    private final int jobs;
    private final Set<String> busyGroups = new HashSet<>();
    private int steps;
    private int taken;
    private int jvms;
    private int testJobsTaken;
    private long bytes;
    private boolean shortOfMemory;

    Slots(Budget budget, int jobs, Collection<ModuleProgress> modules) {
        this.budget = budget;
        this.jobs = jobs;
        for (ModuleProgress module : modules) {
            int running = module.runningJvms();
            steps += module.building ? 1 : 0;
            if (running > 0 || module.inTestSpan) {
                taken += module.addedJvms + weight(running - module.addedJvms);
                jvms += running;
                testJobsTaken += Math.max(1, running);
                bytes += running * module.demand.bytesEach;
                busyGroups.add(module.plan.group());
            }
        }
        taken += steps;
    }

    boolean isIdle() {
        return taken == 0;
    }

    boolean isFull() {
        return taken >= jobs;
    }

    /** True if a JVM was refused for lack of memory alone. */
    boolean wasShortOfMemory() {
        return shortOfMemory;
    }

    boolean fitStep(ModuleProgress module, int step) {
        boolean opensSpan = !module.inTestSpan && module.plan.countsAsTests(step);
        if (opensSpan && (testJobsTaken >= budget.testJobs || isGroupBusy(module))) {
            return false;
        }
        return module.plan.kind(step) == StepKind.EXCLUSIVE ? isIdle() : fitAnyStep();
    }

    boolean fitAnyStep() {
        return !isFull() && steps < budget.width;
    }

    boolean fitTests(ModuleProgress module, Demand demand) {
        // A module in its test span may start if no JVM runs, so that two spans can't wait for each other.
        boolean allowed = module.inTestSpan
                ? jvms == 0 || testJobsTaken - 1 + demand.atStart <= budget.testJobs
                : !isGroupBusy(module) && testJobsTaken + demand.atStart <= budget.testJobs;
        return allowed && taken + weight(demand.atStart) <= jobs && fitMemory(demand.atStart * demand.bytesEach);
    }

    boolean fitAnotherJvm(ModuleProgress module) {
        return !isFull() && testJobsTaken < budget.testJobs && fitMemory(module.demand.bytesEach);
    }

    /** True if, with these JVMs started, steps could not go on until tests end. */
    boolean wouldShutOutSteps(int moreJvms) {
        return steps == 0 && taken + weight(moreJvms) >= jobs;
    }

    /** Returns the slots that forks take. They leave one for a step, or they could start only when all steps had ended. */
    private int weight(int forks) {
        return Math.min(forks, Math.max(1, jobs - 1));
    }

    private boolean isGroupBusy(ModuleProgress module) {
        return !module.plan.group().isEmpty() && busyGroups.contains(module.plan.group());
    }

    private boolean fitMemory(long more) {
        boolean fits = jvms == 0 || bytes + more <= budget.memory;
        shortOfMemory |= !fits;
        return fits;
    }
}
