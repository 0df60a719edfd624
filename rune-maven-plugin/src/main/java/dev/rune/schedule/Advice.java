package dev.rune.schedule;

import dev.rune.progress.Durations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Works out from a finished build which option would have filled its idle slots, and about what that would save. */
public final class Advice {
    private static final long LONG_RUN_MILLIS = 10_000;
    private static final long LEAST_SAVING_MILLIS = 3000;
    private static final double LEAST_SAVING_SHARE = 0.2;
    /** An option that changes less is preferred if it saves this share of what the best one does. */
    private static final double NEARLY = 0.8;

    private static final long JVM_MILLIS = 1000;

    private final Budget budget;

    private final List<Estimate> modules = new ArrayList<>();
    private final List<List<Integer>> upstream = new ArrayList<>();
    private final Map<String, Long> testsByGroup = new HashMap<>();
    private final Map<String, Long> heldBackByGoal = new TreeMap<>();
    /** Building that came after the first goal that was held back, and that could have overlapped tests. */
    private long buildingHeldBack;

    public Advice(Budget budget) {
        this.budget = budget;
    }

    /** Modules are added in the reactor's order, with what they took. */
    public void add(Estimate measured, String group, List<Integer> dependencies) {
        modules.add(measured);
        upstream.add(dependencies);
        buildingHeldBack += heldBackByGoal.isEmpty() ? 0 : measured.build;
        if (!group.isEmpty()) {
            testsByGroup.merge(group, measured.tests, Long::sum);
        }
    }

    /** Notes that a goal of the module that was added last has waited for tests. */
    public void heldBack(String goal, long millis) {
        heldBackByGoal.merge(goal, millis, Long::sum);
    }

    /** Returns the advice, if any is worth a line. No saving may bring the build below its CPU time spread over all CPUs. */
    public Optional<String> line(long wallMillis, long cpuMillis) {
        Map<String, Long> savings = new LinkedHashMap<>();
        heldBackByGoal.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .ifPresent(goal -> savings.put(
                        "-Drune.safeGoals=" + goal.getKey() + ", if that goal is safe beside tests,",
                        Math.min(goal.getValue(), buildingHeldBack)));
        int jobs = budget.jobs;
        if (!budget.testsOvertake() || budget.testJobs < jobs) {
            savings.put("-Drune.testJobs=" + jobs, wallMillis - shortest(false));
        }
        if (!budget.byClasses) {
            savings.put("-Drune.schedule=classes", wallMillis - shortest(true));
        }
        savings.replaceAll((option, saving) -> Math.min(saving, wallMillis - cpuMillis / budget.cpus));
        long best = savings.values().stream().reduce(0L, Math::max);
        double enough = Math.max(NEARLY * best, Math.max(LEAST_SAVING_MILLIS, LEAST_SAVING_SHARE * wallMillis));
        return savings.entrySet().stream()
                .filter(option -> wallMillis >= LONG_RUN_MILLIS && option.getValue() >= enough)
                .findFirst()
                .map(option -> String.format(
                        "Slots were idle: %s would have saved about %s of %s.",
                        option.getKey(), Durations.rounded(option.getValue()), Durations.rounded(wallMillis)));
    }

    /** Returns the build's least time, which is the longest of its chain of modules, a slot's work and a group's tests. */
    private long shortest(boolean byClasses) {
        boolean reorders = byClasses || budget.reorders();
        long[] built = new long[modules.size()];
        long longest = testsByGroup.values().stream().reduce(0L, Math::max);
        long work = 0;
        for (int i = 0; i < built.length; i++) {
            Estimate module = modules.get(i);
            List<Integer> before = reorders || i == 0 ? upstream.get(i) : List.of(i - 1);
            built[i] = module.build
                    + before.stream().mapToLong(other -> built[other]).max().orElse(0);
            long tests = byClasses ? Math.min(module.tests, module.testsOn(budget.jobs) + JVM_MILLIS) : module.tests;
            longest = Math.max(longest, built[i] + tests);
            work += module.build + module.tests;
        }
        return Math.max(longest, work / budget.jobs);
    }
}
