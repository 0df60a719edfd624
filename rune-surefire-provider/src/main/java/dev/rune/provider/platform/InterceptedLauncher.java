package dev.rune.provider.platform;

import dev.rune.provider.surefire.Reflect;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.LauncherExecutionRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/**
 * A launcher that hands executions to Rune. It is on every test's stack, so it can't be a proxy: a proxy's frame has no
 * source file, which fails tests that examine their own stack. The class is public because Surefire calls it by reflection.
 */
public final class InterceptedLauncher implements Launcher {
    private final SharedLauncher real;
    private final BiConsumer<LauncherDiscoveryRequest, TestExecutionListener[]> execution;
    private final Consumer<Object> executionOfJUnit6;

    InterceptedLauncher(
            SharedLauncher real,
            BiConsumer<LauncherDiscoveryRequest, TestExecutionListener[]> execution,
            Consumer<Object> executionOfJUnit6) {
        this.real = real;
        this.execution = execution;
        this.executionOfJUnit6 = executionOfJUnit6;
    }

    @Override
    public void registerLauncherDiscoveryListeners(LauncherDiscoveryListener... listeners) {
        real.get().registerLauncherDiscoveryListeners(listeners);
    }

    @Override
    public void registerTestExecutionListeners(TestExecutionListener... listeners) {
        real.get().registerTestExecutionListeners(listeners);
    }

    @Override
    public TestPlan discover(LauncherDiscoveryRequest request) {
        return real.get().discover(request);
    }

    @Override
    public void execute(LauncherDiscoveryRequest request, TestExecutionListener... listeners) {
        execution.accept(request, listeners);
    }

    @Override
    public void execute(TestPlan plan, TestExecutionListener... listeners) {
        throw Reflect.unsupported("it executes a plan, and not a request", null);
    }

    /** Overrides JUnit 6's method. */
    public void execute(LauncherExecutionRequest request) {
        executionOfJUnit6.accept(request);
    }
}
