package dev.rune.jvm.control;

import dev.rune.model.Outcome;
import dev.rune.provider.surefire.Reflect;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Turns Ctrl-C and a CI server's abort into an orderly stop. A shutdown hook would be too late: Surefire's own hooks
 * run beside it and kill the test JVMs, and no goal that adds a hook could run any more.
 */
public final class SignalWatch implements AutoCloseable {
    private static final long CLEAN_UP_MILLIS = 60_000;

    private final RunControl control;
    private final Runnable finishReports;
    private final List<Callable<?>> restorers = new ArrayList<>();
    private @Nullable Thread exiting;
    private boolean closed;

    public SignalWatch(RunControl control, Runnable finishReports) {
        this.control = control;
        this.finishReports = finishReports;
    }

    /** Installs the handlers by reflection, because javac hides sun.misc when it compiles for an older release. */
    public void install() {
        for (String name : List.of("INT", "TERM", "HUP")) {
            try {
                ClassLoader jdk = ClassLoader.getSystemClassLoader();
                Class<?> signalType = jdk.loadClass("sun.misc.Signal");
                Class<?> handlerType = jdk.loadClass("sun.misc.SignalHandler");
                Object signal = signalType.getConstructor(String.class).newInstance(name);
                int number = (Integer) signalType.getMethod("getNumber").invoke(signal);
                Method handle = signalType.getMethod("handle", signalType, handlerType);
                Object previous = handle.invoke(null, signal, Reflect.proxy(handlerType, (method, arguments) -> {
                    abort("SIG" + name, 128 + number);
                    return null;
                }));
                restorers.add(() -> handle.invoke(null, signal, previous));
            } catch (ReflectiveOperationException unavailable) {
                // The system has no such signal, or the JVM was started with -Xrs. The signal keeps its usual effect.
            }
        }
    }

    /** Never returns after a signal, so that the JVM exits with the signal's status and Maven prints no verdict. */
    @Override
    public void close() throws Exception {
        Thread handler;
        synchronized (this) {
            closed = true;
            handler = exiting;
        }
        if (handler != null) {
            handler.join();
        }
        for (Callable<?> restorer : restorers) {
            restorer.call();
        }
    }

    /** Stops the build in good order and exits. A second signal exits at once. */
    private void abort(String signal, int exitStatus) {
        try {
            if (isFirstSignal()) {
                control.stop(new Stop(Outcome.CRASHED, "Maven got " + signal));
                control.awaitDuties(CLEAN_UP_MILLIS);
                finishReports.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            System.exit(exitStatus);
        }
    }

    private synchronized boolean isFirstSignal() {
        if (closed || exiting != null) {
            return false;
        }
        exiting = Thread.currentThread();
        return true;
    }
}
