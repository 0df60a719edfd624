package dev.rune.reactor;

import static java.util.Objects.requireNonNull;

import dev.rune.maven.MavenLifecycle;
import dev.rune.schedule.Backlog;
import dev.rune.schedule.Demand;
import dev.rune.schedule.StepResult;
import dev.rune.worker.ModuleTimes;
import dev.rune.worker.TestWorker;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.maven.lifecycle.internal.ReactorContext;
import org.jspecify.annotations.Nullable;

/** The executions of tests that one module's steps have left to run. One runs at a time. */
final class ModuleTests {
    private final MavenLifecycle lifecycle;
    private final ReactorContext reactor;
    private final Upstream upstream;
    private final Map<Integer, TestWorker> waiting = new ConcurrentHashMap<>();
    private final NavigableMap<Integer, Runnable> withdrawals = new ConcurrentSkipListMap<>();
    private volatile @Nullable TestWorker running;

    ModuleTests(MavenLifecycle lifecycle, ReactorContext reactor, Upstream upstream) {
        this.upstream = upstream;
        this.lifecycle = lifecycle;
        this.reactor = reactor;
    }

    void add(int step, TestWorker worker) {
        waiting.put(step, worker);
    }

    /** Takes back the results of the tests that this step and later ones have left. */
    void withdrawFrom(int step) {
        withdrawals.tailMap(step).values().forEach(Runnable::run);
        withdrawals.tailMap(step).clear();
    }

    Demand demand(int step) {
        return requireNonNull(waiting.get(step)).demand();
    }

    @Nullable
    Backlog backlog() {
        TestWorker worker = running;
        return worker == null ? null : worker.backlog();
    }

    /** Call on the scheduler's thread, so that the next backlog counts this JVM. */
    Callable<StepResult> addJvm() {
        TestWorker worker = running;
        if (worker == null) {
            return () -> StepResult.DONE;
        }
        Runnable jvm = worker.addJvm();
        return () -> inCopy(worker, jvm::run);
    }

    StepResult run(int step, Work work) throws Exception {
        TestWorker worker = requireNonNull(waiting.remove(step));
        running = worker;
        withdrawals.put(step, worker.withdrawal());
        try {
            return inCopy(worker, () -> {
                upstream.updateFiles(worker.session(), false);
                work.run(worker);
            });
        } finally {
            running = null;
        }
    }

    /** Returns what runs the worker outside the scheduler, when nothing else does. */
    MavenLifecycle.GoalWork later(TestWorker worker, ModuleTimes times) {
        return () -> inCopy(worker, () -> {
            upstream.updateFiles(worker.session(), false);
            worker.run(times, () -> false, () -> {});
        });
    }

    private StepResult inCopy(TestWorker worker, MavenLifecycle.GoalWork work) throws Exception {
        return lifecycle.inModule(reactor, worker.session(), worker.session().getCurrentProject(), () -> {
            work.run();
            return StepResult.DONE;
        });
    }

    interface Work {
        void run(TestWorker worker) throws Exception;
    }
}
