package dev.rune.reactor;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Keeps one thread of a pool from a module's first step to its end. IDEs tell by the thread which module an event of
 * Maven's belongs to, as stock Maven builds each module on one.
 */
final class ModuleThread implements Executor {
    private final ExecutorService pool;
    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private boolean started;

    /** Only the module's thread uses this flag, so it needs no lock. */
    private boolean ended;

    ModuleThread(ExecutorService pool) {
        this.pool = pool;
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
        if (!started) {
            started = true;
            pool.execute(this::serve);
        }
    }

    /** Waits for the module's last task, and gives the thread back. */
    <T> T finish(Callable<T> last) throws Exception {
        FutureTask<T> task = new FutureTask<>(last);
        execute(task);
        tasks.add(() -> ended = true);
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
        }
    }

    private void serve() {
        while (!ended && !pool.isShutdown()) {
            try {
                tasks.take().run();
            } catch (InterruptedException leftByAGoalOrShutdown) {
                // A goal may have left the interrupt, or the pool is shutting down. The loop's condition tells which.
            }
        }
    }
}
