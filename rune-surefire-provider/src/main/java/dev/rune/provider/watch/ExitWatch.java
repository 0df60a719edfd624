package dev.rune.provider.watch;

import dev.rune.model.Problem;
import dev.rune.model.Problems;
import dev.rune.progress.Stacks;
import dev.rune.wire.Death;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Says why the JVM is ending, if it ends before its tests have. */
public final class ExitWatch implements AutoCloseable {
    private static final long HOOK_MILLIS = 1200;

    private final BiConsumer<Death, Problem> listener;
    private final Thread hook = new Thread(this::reportShutdown, "rune-exit");
    /** This memory is released when the JVM is ending, so that the cause can be reported even if the heap is full. */
    @SuppressWarnings("UnusedVariable")
    private volatile byte @Nullable [] reserve = new byte[1 << 20];

    public ExitWatch(BiConsumer<Death, Problem> listener) {
        this.listener = listener;
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Ends this JVM, after its shutdown hooks unless they block. */
    public static void endJvm() {
        haltAfter(HOOK_MILLIS);
        System.exit(1);
    }

    public static void haltAfter(long millis) {
        Thread halt = new Thread(
                () -> {
                    try {
                        Thread.sleep(millis);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                    Runtime.getRuntime().halt(1);
                },
                "rune-halt");
        halt.setDaemon(true);
        halt.start();
    }

    public void thrown(Throwable thrown) {
        reserve = null;
        listener.accept(Death.THROWN, Problems.describe(thrown, ""));
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, or has run.
        }
    }

    private void reportShutdown() {
        reserve = null;
        for (Map.Entry<Thread, StackTraceElement[]> thread :
                Thread.getAllStackTraces().entrySet()) {
            StackTraceElement[] frames = thread.getValue();
            // Other threads may have called exit too, and wait behind the one that runs the hooks.
            if (Arrays.stream(frames)
                    .anyMatch(frame -> frame.getClassName().equals("java.lang.ApplicationShutdownHooks"))) {
                report(thread.getKey().getName(), frames);
            }
        }
    }

    private void report(String thread, StackTraceElement[] frames) {
        if (thread.matches("SIG\\w+ handler")) {
            listener.accept(Death.SIGNAL, Problem.of("The JVM got " + thread.substring(0, thread.indexOf(' '))));
            return;
        }
        int exit = 0;
        while (exit < frames.length - 1 && !frames[exit].getClassName().equals("java.lang.Runtime")) {
            exit++;
        }
        Throwable call = new Throwable("System.exit was called");
        call.setStackTrace(Arrays.stream(frames).skip(exit).map(Stacks::plain).toArray(StackTraceElement[]::new));
        Problem described = Problems.describe(call, "");
        String trace = described.trace().substring(Throwable.class.getName().length() + ": ".length());
        listener.accept(Death.EXIT, new Problem("", described.message(), trace, described.location));
    }
}
