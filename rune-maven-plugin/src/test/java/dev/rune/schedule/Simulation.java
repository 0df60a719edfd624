package dev.rune.schedule;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Drives a scheduler on made-up modules. A module is a word with a letter for each step: E early, T early with tests,
 * L late, I late and part of integration tests, P publish, B barrier, X exclusive. A step in lower case fails, or its tests do.
 * R is an early step that fails if it runs ahead of any test, and whose review then has it run again.
 */
final class Simulation {
    /** What has started, as in {@code 0:1} for a step, {@code 0:tests} for tests, and {@code 0:FAIL} for a verdict. */
    final List<String> log = new ArrayList<>();

    final List<Action> running = new ArrayList<>();
    final List<String> modules = new ArrayList<>();
    final List<List<Integer>> upstream = new ArrayList<>();
    final Map<Integer, String> groups = new HashMap<>();
    final Map<Integer, Action> verdicts = new TreeMap<>();

    private final Set<String> stale = new HashSet<>();
    private final Scheduler scheduler;
    private final boolean reorders;
    private final boolean failFast;

    Simulation(int width, boolean failFast) {
        this(new Scheduler(width), width > 1, failFast);
    }

    Simulation(Budget budget, boolean failFast) {
        this(new Scheduler(budget), budget.reorders(), failFast);
    }

    private Simulation(Scheduler scheduler, boolean reorders, boolean failFast) {
        this.scheduler = scheduler;
        this.reorders = reorders;
        this.failFast = failFast;
    }

    Simulation module(String steps, Integer... dependencies) {
        int index = modules.size();
        modules.add(steps);
        upstream.add(List.of(dependencies));
        scheduler.add(
                new ModulePlan() {
                    @Override
                    public int stepCount() {
                        return steps.length();
                    }

                    @Override
                    public StepKind kind(int step) {
                        return switch (Character.toUpperCase(steps.charAt(step))) {
                            case 'L', 'I' -> StepKind.LATE;
                            case 'P' -> StepKind.PUBLISH;
                            case 'B' -> StepKind.BARRIER;
                            case 'X' -> StepKind.EXCLUSIVE;
                            default -> StepKind.EARLY;
                        };
                    }

                    @Override
                    public String group() {
                        return groups.getOrDefault(index, "");
                    }

                    @Override
                    public boolean countsAsTests(int step) {
                        return Character.toUpperCase(steps.charAt(step)) == 'I';
                    }

                    @Override
                    public boolean holdsBackLaterModules() {
                        return false;
                    }

                    @Override
                    public boolean isStopped() {
                        return failFast
                                ? verdicts.keySet().stream().anyMatch(Simulation.this::failed)
                                : isBanned(index);
                    }
                },
                predecessors(index));
        return this;
    }

    List<Integer> predecessors(int module) {
        return reorders ? upstream.get(module) : module == 0 ? List.of() : List.of(module - 1);
    }

    /** Tests are slow: they end only when no step is running. */
    List<String> run() {
        return run(
                open -> open.stream()
                        .min(Comparator.comparing(each -> each.type))
                        .orElseThrow(),
                action -> {});
    }

    List<String> run(Function<List<Action>, Action> nextToEnd, Consumer<Action> onStart) {
        while (!scheduler.isDone()) {
            Action action = scheduler.next();
            if (action == null) {
                complete(nextToEnd.apply(running));
            } else if (action.isReview()) {
                review(action);
            } else if (action.type == Action.Type.RUN_STEP || action.type == Action.Type.RUN_TESTS) {
                running.add(action);
                onStart.accept(action);
                log.add(action.module + ":" + (action.type == Action.Type.RUN_TESTS ? "tests" : action.step));
            } else {
                verdicts.put(action.module, action);
                log.add(action.module + ":" + action.type);
            }
        }
        return log;
    }

    char letter(Action action) {
        return modules.get(action.module).charAt(action.step);
    }

    private void complete(Action action) {
        running.remove(action);
        char letter = letter(action);
        if (letter == 'R' && (action.isAheadOfOtherModules || action.isAheadOfOwnTests)) {
            stale.add(action.module + ":" + action.step);
            scheduler.completed(action, StepResult.FAILED);
        } else if (action.type == Action.Type.RUN_STEP && Character.toUpperCase(letter) == 'T') {
            scheduler.completed(action, StepResult.TESTS_READY);
        } else {
            scheduler.completed(action, Character.isLowerCase(letter) ? StepResult.FAILED : StepResult.DONE);
        }
    }

    private void review(Action action) {
        boolean redo = stale.removeIf(
                step -> step.startsWith(action.module + ":") && Integer.parseInt(step.split(":")[1]) >= action.step);
        if (redo) {
            log.add(action.module + ":redo");
        }
        scheduler.completed(action, redo ? StepResult.REDO : StepResult.DONE);
    }

    private boolean failed(int module) {
        return verdicts.containsKey(module) && verdicts.get(module).type == Action.Type.FAIL;
    }

    private boolean isBanned(int module) {
        return upstream.get(module).stream().anyMatch(other -> failed(other) || isBanned(other));
    }
}
