package dev.rune.reactor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rune.jvm.control.Cancelled;
import dev.rune.jvm.control.RunControl;
import dev.rune.jvm.control.Stop;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.Phases;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.reactor.overlap.Overtaking;
import dev.rune.schedule.Action;
import dev.rune.schedule.StepKind;
import dev.rune.session.Round;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecution;
import org.jspecify.annotations.Nullable;

/** What has gone wrong in one module, which of its goals still run because of that, and how it ends. */
final class ModuleOutcome {
    private final Round round;
    private final BooleanSupplier upstreamFailed;
    private final Map<Integer, Throwable> failures = new ConcurrentHashMap<>();
    private final Map<Throwable, Integer> steps = new ConcurrentHashMap<>();
    private RunControl.@Nullable Duty integrationSpan;

    /** A failure of tests under {@code rune.failFast=false}, which waits for the module's end. */
    private volatile @Nullable Exception deferred;

    /** A failure of tests that waits until {@code post-integration-test} has cleaned up. */
    private volatile @Nullable Exception postponed;

    private volatile boolean heldBackAGoal;

    ModuleOutcome(Round round, BooleanSupplier upstreamFailed) {
        this.round = round;
        this.upstreamFailed = upstreamFailed;
    }

    /** True if the goal may run. After a stop, only the goals that clean up after integration tests still do. */
    synchronized boolean admits(MojoExecution goal, StepKind kind) throws Cancelled {
        String phase = goal.getLifecyclePhase();
        Stop stop = round.control.stop();
        if (!Phases.isIntegration(phase)) {
            close();
        } else if (integrationSpan == null && stop == null) {
            integrationSpan = round.control.beginDuty();
        }
        if (stop != null && integrationSpan == null) {
            throw new Cancelled(stop);
        }
        // A goal from the command line has no phase, and may be any plugin's way to publish.
        boolean mayPublish = kind == StepKind.PUBLISH
                || (phase == null ? !SurefireSettings.runsTests(goal) : phase.matches(".*(install|deploy)"));
        boolean admitted = stop != null
                ? phase != null && phase.matches("(post-|after:).*")
                : !mayPublish || (deferred == null && !upstreamFailed.getAsBoolean());
        heldBackAGoal |= !admitted;
        return admitted;
    }

    /** Runs tests. Under {@code rune.failFast=false} their failure is deferred, so that later goals still run. */
    void runTests(int step, MavenLifecycle.GoalWork tests) throws Exception {
        try {
            tests.run();
        } catch (LifecycleExecutionException failure) {
            if (!round.spec.goesOnPastTests()) {
                throw failure;
            }
            steps.put(failure, step);
            deferred = requireNonNullElse(deferred, failure);
        }
    }

    void postpone(int step, @Nullable Exception failure) {
        if (postponed == null && failure != null) {
            steps.put(failure, step);
            postponed = failure;
        }
    }

    /** Returns the step that a failure came from, which may be before the one that threw it. It is 0 if none did. */
    int stepOf(Throwable failure) {
        return steps.getOrDefault(failure, 0);
    }

    void throwPostponed(@Nullable String nextPhase) throws Exception {
        if (postponed != null && !Phases.isIntegration(nextPhase)) {
            throw postponed;
        }
    }

    /** The failure is kept until the scheduler says that it is the module's verdict. */
    void failed(int step, Throwable failure) {
        failures.put(step, failure);
        steps.putIfAbsent(failure, step);
    }

    /** True if a step from this one on has failed in a way that its early start may have caused. */
    boolean anyDoubtfulFailure(int first, IntPredicate isJudgedByItsInputs) {
        return failures.entrySet().stream()
                .anyMatch(failure -> failure.getKey() >= first
                        && (failure.getValue() instanceof Overtaking.NotYet
                                || !isJudgedByItsInputs.test(failure.getKey())));
    }

    /** Forgets the failures from this step on. Call before those steps run again. */
    void forget(int first, boolean withTests) {
        failures.keySet().removeIf(step -> step >= first);
        if (withTests) {
            deferred = null;
            postponed = null;
            heldBackAGoal = false;
        }
    }

    /** True if all goals have run and no failure has waited for the end. */
    boolean isClean() {
        return deferred == null && postponed == null && !heldBackAGoal;
    }

    /** Returns the failure that the action ends the module with. Being stopped or told to wait is not a failure. */
    Optional<Throwable> failure(Action end) {
        Throwable ofStep = end.type == Action.Type.FAIL
                ? requireNonNull(failures.get(end.step))
                : end.type == Action.Type.SUCCEED ? postponed : null;
        return Optional.ofNullable(deferred != null ? deferred : ofStep)
                .filter(failure -> !(failure instanceof Cancelled || failure instanceof Overtaking.NotYet));
    }

    synchronized void close() {
        if (integrationSpan != null) {
            integrationSpan.close();
            integrationSpan = null;
        }
    }
}
