package dev.rune.schedule;

import org.jspecify.annotations.Nullable;

/** Picks, from all the actions that could start, the one that the run would wait longest for. */
final class Choice {
    private final Slots slots;
    private final int jobs;
    private final Best step = new Best();
    private final Best tests = new Best();
    private final Best jvmForLongestClass = new Best();
    private final Best jvmForMostWork = new Best();
    private long workLeft;

    Choice(Slots slots, int jobs, long workNotBegun) {
        workLeft = workNotBegun;
        this.slots = slots;
        this.jobs = jobs;
    }

    boolean wouldTakeStep(long rank) {
        return rank > step.rank;
    }

    void offerStep(ModuleProgress module, int index) {
        step.offer(module.stepRank, module, Action.Type.RUN_STEP, index, 0);
    }

    void offerTests(ModuleProgress module) {
        int index = module.waitingTests.element();
        Demand demand = module.plan.demand(index);
        if (slots.fitTests(module, demand)) {
            tests.offer(module.testRank, module, Action.Type.RUN_TESTS, index, demand.atStart);
        }
    }

    void offerJvm(ModuleProgress module) {
        Backlog backlog = slots.isFull() ? null : module.plan.backlog();
        if (backlog != null && slots.fitAnotherJvm(module)) {
            workLeft += backlog.total;
            jvmForLongestClass.offer(backlog.longest, module, Action.Type.ADD_JVM, module.testStep, 1);
            jvmForMostWork.offer(backlog.total / module.runningJvms(), module, Action.Type.ADD_JVM, module.testStep, 1);
        }
    }

    /**
     * A further JVM costs its start-up, so it gets only a slot that would be idle, unless a class would otherwise
     * outlast the run. Tests never take the last slot from steps, as a test may be waiting for one of them.
     */
    @Nullable
    Action best() {
        boolean urgent = jvmForLongestClass.rank > Math.max(tests.rank, workLeft / jobs / 2);
        Best jvm = urgent ? jvmForLongestClass : tests;
        if (step.action != null && (step.rank > jvm.rank || slots.wouldShutOutSteps(jvm.jvms))) {
            return step.action;
        }
        return jvm.action != null ? jvm.action : jvmForMostWork.action;
    }

    private static final class Best {
        private long rank = -1;
        private int jvms;
        private @Nullable Action action;

        void offer(long offered, ModuleProgress module, Action.Type type, int step, int jvmsNeeded) {
            if (offered > rank) {
                rank = offered;
                jvms = jvmsNeeded;
                action = module.action(type, step);
            }
        }
    }
}
