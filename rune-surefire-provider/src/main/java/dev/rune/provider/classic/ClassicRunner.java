package dev.rune.provider.classic;

import dev.rune.model.Address;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.model.TestNames;
import dev.rune.model.UniqueIds;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.batch.OutputRouter;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.ReportHandler;
import dev.rune.provider.surefire.SurefireParameters;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs batches through Surefire's own provider for JUnit 3, JUnit 4 or TestNG. */
abstract class ClassicRunner implements BatchRunner {
    final SurefireParameters surefire;
    final @Nullable Object assigned;
    final TestEvents events;
    final OutputRouter router;
    final UniqueIds ids = new UniqueIds();
    private final Constructor<?> provider;

    ClassicRunner(Class<?> provider, SurefireParameters surefire, @Nullable Object assigned, TestEvents events) {
        this.provider = Reflect.constructor(provider, surefire.type, 1);
        this.surefire = surefire;
        this.assigned = assigned;
        this.events = events;
        router = new OutputRouter(events);
    }

    @Override
    public void close() {}

    abstract void setStarted(String suite, String name);

    abstract void setFinished(String suite, String name);

    /** Called once a set in which something failed has been reported. */
    void setFailed() {}

    /** The name under which the test is listed. */
    String method(String name, Address address) {
        return name.equals(TestCase.CLASS_LEVEL) ? "" : TestNames.withoutRow(name);
    }

    /** Called on the thread that reports the test, when it starts or, if it never did, when it finishes. */
    abstract Address address(String setName, String className, String name, boolean starting);

    /** Creates a provider. Surefire's providers remember their first set of tests, so each run needs a new one. */
    Object newProvider(SurefireParameters parameters) {
        return newProvider(parameters, () -> new ClassicReports(this));
    }

    Object newProvider(SurefireParameters parameters, Supplier<ReportHandler> handlers) {
        return Reflect.create(provider, parameters.reportingTo(handlers));
    }

    void invoke(SurefireParameters parameters, @Nullable Object tests) {
        Reflect.call(newProvider(parameters), "invoke", new Object[] {tests});
    }

    /** Makes a step that covers whatever a framework does between tests without reporting it. */
    static TestCase frameworkStep(String framework) {
        return new TestCase(framework, "", framework, TestCase.CLASS_LEVEL, Address.NONE);
    }

    /** Makes a class's address. If the class is its own owner, the selector has only one part. */
    static Address classAddress(String owner, String className, String name) {
        String selector = owner.equals(className) ? Selectors.of(owner) : Selectors.of(owner, className);
        return new Address(
                owner, selector, Address.fingerprintOf(Arrays.asList(owner, className, name)), Address.Kind.CONTAINER);
    }
}
