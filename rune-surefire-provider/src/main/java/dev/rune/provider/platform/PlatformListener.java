package dev.rune.provider.platform;

import static java.util.Objects.requireNonNull;

import dev.rune.agent.Tracing;
import dev.rune.model.output.StandardStream;
import dev.rune.provider.surefire.Report;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.FileEntry;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Feeds each event of the JUnit Platform to a {@link PlanRecorder}, with what Surefire would have reported of it. */
final class PlatformListener implements TestExecutionListener {
    private final PlatformRun run;
    private final Function<Consumer<TestExecutionListener>, List<Report>> surefire;
    private final @Nullable Tracing tracing = Tracing.ofThisJvm().orElse(null);
    private volatile @Nullable PlanRecorder recorder;

    PlatformListener(PlatformRun run, Function<Consumer<TestExecutionListener>, List<Report>> surefire) {
        this.run = run;
        this.surefire = surefire;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        recorder = new PlanRecorder(run, plan);
        record(other -> other.testPlanExecutionStarted(plan), (to, reports) -> to.planStarted());
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        record(other -> other.testPlanExecutionFinished(plan), (to, reports) -> to.planFinished());
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier node) {
        record(other -> other.dynamicTestRegistered(node), (to, reports) -> to.registered(node));
    }

    @Override
    public void reportingEntryPublished(TestIdentifier node, ReportEntry entry) {
        record(other -> other.reportingEntryPublished(node, entry), (to, reports) -> {});
    }

    /** Names the file in the test's output, as Jenkins' attachments plugin reads it. JUnit calls this from 5.12 on. */
    @Override
    public void fileEntryPublished(TestIdentifier node, FileEntry file) {
        run.guard(() -> run.router.write(
                StandardStream.OUT, "[[ATTACHMENT|" + file.getPath().toAbsolutePath() + "]]\n"));
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        record(other -> other.executionStarted(node), (to, reports) -> to.started(node, reports));
    }

    @Override
    public void executionSkipped(TestIdentifier node, @Nullable String reason) {
        record(other -> other.executionSkipped(node, reason), (to, reports) -> to.skipped(node, reason, reports));
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        record(other -> tellOfEnd(other, node, result), (to, reports) -> to.finished(node, result, reports));
    }

    /** Surefire reads every system property at each test's end, which is slow to trace. Without a throwable it runs no test's code. */
    private void tellOfEnd(TestExecutionListener other, TestIdentifier node, TestExecutionResult result) {
        if (tracing == null || result.getThrowable().isPresent()) {
            other.executionFinished(node, result);
        } else {
            tracing.untraced(() -> other.executionFinished(node, result));
        }
    }

    private void record(Consumer<TestExecutionListener> event, BiConsumer<PlanRecorder, List<Report>> recording) {
        run.guard(() -> recording.accept(requireNonNull(recorder), surefire.apply(event)));
    }
}
