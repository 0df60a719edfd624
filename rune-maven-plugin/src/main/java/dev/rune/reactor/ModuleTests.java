package dev.rune.reactor;

import static java.util.Objects.requireNonNull;

import dev.rune.maven.MavenLifecycle;
import dev.rune.reactor.overlap.Upstream;
import dev.rune.run.ModuleTimes;
import dev.rune.run.TestExecution;
import dev.rune.schedule.Backlog;
import dev.rune.schedule.Demand;
import dev.rune.schedule.StepResult;
import dev.rune.session.Round;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The executions of tests that one module's steps have left to run. One runs at a time. */
final class ModuleTests {
    final ModuleTimes times;

    private final Round round;
    private final Upstream upstream;
    private final Map<Integer, TestExecution> waiting = new ConcurrentHashMap<>();
    private final Map<Integer, TestExecution> benchmarks = new ConcurrentSkipListMap<>();
    private final NavigableMap<Integer, Runnable> withdrawals = new ConcurrentSkipListMap<>();
    private volatile @Nullable TestExecution running;

    ModuleTests(Round round, Upstream upstream, ModuleTimes times) {
        this.round = round;
        this.upstream = upstream;
        this.times = times;
    }

    void add(int step, TestExecution execution) {
        waiting.put(step, execution);
    }

    void addBenchmarks(int step, TestExecution execution) {
        benchmarks.put(step, execution);
    }

    /** Takes back the results of the tests that this step and later ones have left. */
    void withdrawFrom(int step) {
        withdrawals.tailMap(step).values().forEach(Runnable::run);
        withdrawals.tailMap(step).clear();
    }

    Demand demand(int step) {
        return requireNonNull(waiting.get(step)).demand;
    }

    @Nullable
    Backlog backlog() {
        TestExecution execution = running;
        return execution == null ? null : execution.backlog();
    }

    /** Returns the work of one more JVM. Call on the scheduler's thread, so that the next backlog counts that JVM. */
    Callable<StepResult> addJvm() {
        TestExecution execution = running;
        if (execution == null) {
            return () -> StepResult.DONE;
        }
        Runnable jvm = execution.addJvm();
        return () -> inCopy(execution, jvm::run);
    }

    /** Runs the step's tests. Returns their failure if it must be postponed, and otherwise null. */
    @Nullable
    Exception run(int step, BooleanSupplier unwanted, Runnable onFirstJvmEnded) throws Exception {
        TestExecution execution = requireNonNull(waiting.remove(step));
        running = execution;
        withdrawals.put(step, execution.withdrawal());
        try {
            run(execution, unwanted, onFirstJvmEnded);
            return execution.postponedFailure();
        } finally {
            running = null;
        }
    }

    /** Runs the module's benchmarks. Call outside the scheduler, when nothing else runs. */
    void runBenchmarks() throws Exception {
        for (TestExecution execution : benchmarks.values()) {
            run(execution, () -> false, () -> {});
        }
    }

    private void run(TestExecution execution, BooleanSupplier unwanted, Runnable onFirstJvmEnded) throws Exception {
        inCopy(execution, () -> {
            upstream.updateFiles(execution.session, false);
            execution.run(times, unwanted, onFirstJvmEnded);
        });
    }

    private StepResult inCopy(TestExecution execution, MavenLifecycle.GoalWork work) throws Exception {
        return round.lifecycle.inModule(round.reactor, execution.session, execution.session.getCurrentProject(), () -> {
            work.run();
            return StepResult.DONE;
        });
    }
}
