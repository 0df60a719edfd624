package dev.rune.plan;

import dev.rune.history.FailedTests;
import dev.rune.model.Batch;
import dev.rune.option.Options;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.TestSpec;
import java.util.Collections;
import java.util.Optional;

/** Under {@code rune.failed}, keeps the tests that failed last time. If none is remembered, all run. */
public final class FailedSelector implements Selector {
    private final FailedTests failed;
    private final boolean on;

    public FailedSelector(BuildSpec build, FailedTests failed) {
        this.failed = failed;
        on = narrows(build, failed);
    }

    /** True if {@code rune.failed} is set, and a failure is remembered in one of the build's modules. */
    public static boolean narrows(BuildSpec build, FailedTests failed) {
        return build.options.get(Options.FAILED) && !Collections.disjoint(build.chosenModules, failed.modules());
    }

    @Override
    public boolean isOn() {
        return on;
    }

    @Override
    public Optional<String> skips(TestSpec spec) {
        return failed.selection(spec.module.key, spec.key).isEmpty()
                ? Optional.of("none of its tests failed last time")
                : Optional.empty();
    }

    @Override
    public void narrow(TestSpec spec, Choice choice) {
        choice.whyRealRun = Optional.of(Planner.REAL_RUN);
        choice.bounds = failed.selection(spec.module.key, spec.key).orElse(Batch.ASSIGNED);
        choice.failedBefore = failed.remembered(spec.module.key, spec.key);
    }

    @Override
    public boolean readsClasses() {
        return false;
    }

    /** The run is not partial, because it settles every failure that is remembered. */
    @Override
    public boolean isPartial() {
        return false;
    }

    @Override
    public boolean allowsBatches() {
        return false;
    }
}
