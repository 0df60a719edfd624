package dev.rune.provider.classic;

import static java.util.Objects.requireNonNull;

import dev.rune.model.Address;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.testng.IInvokedMethod;
import org.testng.IInvokedMethodListener;
import org.testng.ISuite;
import org.testng.ISuiteListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;

/** Tells what TestNG is about to run, and which configuration method it is in. Surefire's listener tells the rest. */
public final class TestNgListener implements ISuiteListener, IInvokedMethodListener {
    private final TestNgRunner runner = requireNonNull(TestNgRunner.current);

    @Override
    public void onStart(ISuite suite) {
        List<TestCase> tests = new ArrayList<>();
        runner.methods.suiteStarted(suite.getAllMethods(), runner.batch);
        for (ITestNGMethod method : suite.getAllMethods()) {
            for (String selector :
                    runner.isWanted(method) ? runner.methods.runsOf(method) : Collections.<String>emptyList()) {
                String className = method.getTestClass().getName();
                // The address's kind tells a filter whether the method can have rows.
                boolean withoutRows = runner.batch.isListing()
                        && method.getConstructorOrMethod().getParameterTypes().length == 0;
                tests.add(new TestCase(
                        className + "#" + method.getMethodName(),
                        "",
                        className,
                        method.getMethodName(),
                        new Address(
                                className, selector, 0, withoutRows ? Address.Kind.TEST : Address.Kind.CHAINED_TEST)));
            }
        }
        runner.events.planned(tests);
        runner.events.stepStarted(ClassicRunner.frameworkStep("TestNG"));
    }

    @Override
    public void onFinish(ISuite suite) {
        runner.events.stepFinished(ClassicRunner.frameworkStep("TestNG"));
    }

    @Override
    public void beforeInvocation(IInvokedMethod method, ITestResult result) {
        if (method.isConfigurationMethod()) {
            runner.events.stepStarted(step(method.getTestMethod()));
        }
    }

    @Override
    public void afterInvocation(IInvokedMethod method, ITestResult result) {
        if (method.isConfigurationMethod()) {
            runner.events.stepFinished(step(method.getTestMethod()));
        }
    }

    /** Makes a configuration method's step. If it is lost, so is its class, unless the method runs around each test. */
    private TestCase step(ITestNGMethod method) {
        String className = method.getTestClass() == null
                ? method.getRealClass().getName()
                : method.getTestClass().getName();
        String name = method.getMethodName();
        boolean perTest = method.isBeforeMethodConfiguration() || method.isAfterMethodConfiguration();
        String selector = perTest ? Selectors.of(className, className, "around " + name) : Selectors.of(className);
        Address address = new Address(
                className,
                selector,
                Address.fingerprintOf(Arrays.asList(className, className, name)),
                Address.Kind.TEST);
        return new TestCase(
                className + "#" + name + " on " + Thread.currentThread().getName(),
                runner.suite,
                className,
                name,
                address);
    }
}
