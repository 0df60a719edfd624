package dev.rune.reactor;

import dev.rune.control.Cancelled;
import dev.rune.control.RunControl;
import dev.rune.control.Stop;
import dev.rune.maven.Phases;
import dev.rune.schedule.StepKind;
import dev.rune.worker.SurefireSettings;
import java.util.function.BooleanSupplier;
import org.apache.maven.plugin.MojoExecution;
import org.jspecify.annotations.Nullable;

/** Decides which of one module's goals still run once the build has been stopped, or has gone on past a failure. */
final class StepGate {
    private final RunControl control;
    private final BooleanSupplier upstreamFailed;
    private RunControl.@Nullable Duty integrationSpan;
    private volatile @Nullable Exception deferredFailure;
    private volatile boolean heldBack;

    StepGate(RunControl control, BooleanSupplier upstreamFailed) {
        this.control = control;
        this.upstreamFailed = upstreamFailed;
    }

    /** What {@code pre-integration-test} has started, {@code post-integration-test} must get to stop. */
    synchronized boolean admits(MojoExecution goal, StepKind kind) throws Cancelled {
        String phase = goal.getLifecyclePhase();
        Stop stop = control.stop();
        if (!Phases.isIntegration(phase)) {
            close();
        } else if (integrationSpan == null && stop == null) {
            integrationSpan = control.beginDuty();
        }
        if (stop != null && integrationSpan == null) {
            throw new Cancelled(stop);
        }
        // A goal from the command line has no phase, and may be any plugin's way to publish.
        boolean mayPublish = kind == StepKind.PUBLISH
                || (phase == null && !SurefireSettings.runsTests(goal))
                || (phase != null && phase.matches(".*(install|deploy)"));
        boolean admitted = stop != null
                ? phase != null && phase.matches("(post-|after:).*")
                : !mayPublish || (deferredFailure == null && !upstreamFailed.getAsBoolean());
        heldBack |= !admitted;
        return admitted;
    }

    /** Keeps a failure of tests until the module's end, so that what follows them is still built and tested. */
    synchronized void defer(Exception failure) {
        if (deferredFailure == null) {
            deferredFailure = failure;
        }
    }

    /** Call before the module's goals run again. */
    synchronized void reset() {
        deferredFailure = null;
        heldBack = false;
    }

    @Nullable
    Exception deferredFailure() {
        return deferredFailure;
    }

    /** True if a goal was left out, so that the module can't be called a success. */
    boolean heldBackAGoal() {
        return heldBack;
    }

    synchronized void close() {
        if (integrationSpan != null) {
            integrationSpan.close();
            integrationSpan = null;
        }
    }
}
