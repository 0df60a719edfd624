package dev.rune.provider.classic;

import dev.rune.model.Batch;
import dev.rune.model.TestEvents;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/** Runs batches through Surefire's own provider for JUnit 3, JUnit 4 or TestNG. */
public final class ClassicRunner implements BatchRunner {
    private final Constructor<?> provider;
    private final SurefireParameters surefire;
    private final @Nullable Object assigned;
    private final Object parameters;

    public ClassicRunner(Class<?> provider, SurefireParameters surefire, @Nullable Object assigned, TestEvents events) {
        this.provider = Reflect.constructor(provider, surefire.type(), 1);
        this.surefire = surefire;
        this.assigned = assigned;
        // Surefire's TestNG provider ignores rerunFailingTestsCount, so there a repeated name is never a retry.
        ClassicIds ids =
                new ClassicIds(surefire.rerunCount() > 0 && !provider.getName().contains("TestNG"));
        parameters = surefire.reportingTo(() -> new ClassicReports(ids, events));
    }

    @Override
    public void run(Batch batch) {
        if (batch.kind() == Batch.Kind.TEST_IDS) {
            throw new IllegalArgumentException("Only the JUnit Platform can run a test by its id");
        }
        Object tests = batch.kind() == Batch.Kind.ASSIGNED ? assigned : surefire.testsToRun(batch.names());
        // These providers remember their first set of tests, so each batch needs a new one.
        Reflect.call(Reflect.create(provider, parameters), "invoke", new Object[] {tests});
    }

    @Override
    public void close() {}
}
