package dev.rune.provider.classic;

import static java.util.Objects.requireNonNull;

import dev.rune.model.Address;
import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.runner.Description;
import org.junit.runner.Result;
import org.junit.runner.notification.RunListener;

/** Tells what JUnit 4 is about to run, and what it is running. Results come through Surefire's own listener. */
public final class JUnit4Listener extends RunListener {
    private final JUnit4Runner runner = requireNonNull(JUnit4Runner.current);

    @Override
    public void testRunStarted(Description all) {
        List<TestCase> tests = new ArrayList<>();
        collect(all, "", tests);
        runner.events.planned(tests);
        runner.events.stepStarted(ClassicRunner.frameworkStep("JUnit"));
    }

    @Override
    public void testRunFinished(Result result) {
        runner.events.stepFinished(ClassicRunner.frameworkStep("JUnit"));
    }

    /** JUnit calls this from 4.13 on. */
    @Override
    public void testSuiteStarted(Description suite) {
        tellOfClass(suite, runner.events::stepStarted);
    }

    @Override
    public void testSuiteFinished(Description suite) {
        tellOfClass(suite, runner.events::stepFinished);
    }

    @Override
    public void testStarted(Description test) {
        if (runner.parallel) {
            runner.events.stepStarted(testCase(test));
        }
    }

    @Override
    public void testFinished(Description test) {
        if (runner.parallel) {
            runner.events.stepFinished(testCase(test));
        }
    }

    /** Reports a class as a step, except in a parallel run, where it may end before Surefire has reported its tests. */
    private void tellOfClass(Description suite, Consumer<TestCase> event) {
        String name = suite.getClassName();
        if (!runner.parallel && (runner.candidates.contains(name) || runner.owners.containsKey(name))) {
            event.accept(JUnit4Runner.classStep("", runner.ownerOf(name), name, TestCase.CLASS_LEVEL));
        }
    }

    private void collect(Description node, String outerOwner, List<TestCase> tests) {
        String owner = outerOwner.isEmpty() && runner.candidates.contains(node.getClassName())
                ? node.getClassName()
                : outerOwner;
        if (node.getMethodName() != null && !owner.isEmpty()) {
            runner.owners.putIfAbsent(node.getClassName(), owner);
            tests.add(testCase(node));
        }
        node.getChildren().forEach(child -> collect(child, owner, tests));
    }

    private TestCase testCase(Description test) {
        String name = test.getMethodName() == null ? TestCase.CLASS_LEVEL : test.getMethodName();
        Address address = JUnit4Runner.address(runner.ownerOf(test.getClassName()), test.getClassName(), name);
        return new TestCase("running " + address.selector, "", test.getClassName(), name, address);
    }
}
