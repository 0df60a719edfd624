package dev.rune.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rune.addons.Attachment;
import dev.rune.jvm.Supervisor;
import dev.rune.jvm.control.Stop;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.Modules;
import dev.rune.model.Leak;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestCase;
import dev.rune.model.output.StandardStream;
import dev.rune.option.LeakPolicy;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.progress.Durations;
import dev.rune.progress.Stacks;
import dev.rune.progress.Stragglers;
import dev.rune.report.Execution;
import dev.rune.report.Span;
import dev.rune.report.console.Words;
import dev.rune.run.workload.ExecutionRecord;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one execution's deadline, and reports its slow tests and its leaks. */
final class ExecutionSupervisor implements Supervisor {
    private static final int MAX_FILE_NAME_CHARS = 150;

    private final Round round;
    private final PlannedTests tests;
    private final ExecutionRecord record;
    private final Execution execution;
    private final BooleanSupplier unwanted;
    private final long timeout;
    private final boolean showsOutputOutsideTests;
    private final long started = Activities.now();
    private final AtomicReference<@Nullable Stop> stop = new AtomicReference<>();
    private final Map<String, Set<String>> leaksByClass = new LinkedHashMap<>();

    ExecutionSupervisor(Round round, PlannedTests tests, ExecutionRecord record, BooleanSupplier unwanted) {
        this.round = round;
        this.tests = tests;
        this.record = record;
        this.unwanted = unwanted;
        execution = tests.spec.execution;
        timeout = tests.spec.is(TestSpec.Trait.DEBUGGED) ? 0 : tests.spec.options.get(Options.TIMEOUT);
        showsOutputOutsideTests =
                !tests.settings.configuration.flag("redirectTestOutputToFile") && !round.spec.request.isListing();
    }

    /** The stop that has cut this execution short. Unlike {@link #stop()}, it does not look for a new one. */
    @Nullable
    Stop stopInForce() {
        return stop.get();
    }

    @Nullable
    Stop stopDue() {
        boolean late = timeout > 0 && Activities.now() - started >= timeout;
        return late
                ? new Stop(Outcome.TIMED_OUT, Stragglers.runTimedOut(timeout, Options.TIMEOUT.name))
                : round.control.stop() == null && unwanted.getAsBoolean()
                        ? new Stop(Outcome.CANCELLED, "Stopped after another module failed")
                        : round.control.stop();
    }

    /** Reports the leaks as {@code rune.leaks} asks. Call once, when all JVMs have ended. */
    synchronized void reportLeaks() {
        LeakPolicy policy = tests.spec.options.get(Options.LEAKS);
        leaksByClass.forEach((className, leaks) -> {
            String left = " left " + Words.firstFew(leaks) + " running";
            if (policy == LeakPolicy.WARN) {
                round.dispatcher.remark(
                        execution, "leak", Words.oneLine((className.isEmpty() ? "A test" : className) + left));
            } else if (policy == LeakPolicy.FAIL) {
                record.failClass(
                        className.isEmpty() ? "UnknownClass" : className,
                        new Problem("Leak", "The class" + left + " (rune.leaks)", "", ""));
            }
        });
    }

    @Override
    public @Nullable Stop stop() {
        if (stop.get() == null) {
            stop.compareAndSet(null, stopDue());
        }
        return stop.get();
    }

    @Override
    public void stopAll(Stop reason) {
        stop.compareAndSet(null, reason);
    }

    @Override
    public void fault(String description) {
        record.fault(description);
    }

    @Override
    public void warn(String text) {
        round.dispatcher.remark(execution, "warning", text);
    }

    @Override
    public Consumer<Stacks> slow(TestCase test, long millis) {
        String name = test.fullName().replaceAll("[^\\w.-]+", "_");
        Path file = Modules.buildFolder(tests.settings.project)
                .resolve("rune/stacks")
                .resolve(name.substring(0, Math.min(name.length(), MAX_FILE_NAME_CHARS)) + ".txt");
        round.dispatcher.remark(
                execution,
                "slow",
                Words.fullName(test) + "  still running after " + Durations.text(millis) + ". Stacks: " + file);
        return stacks -> {
            try {
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.write(file, (String.join("\n\n", stacks.threads) + "\n").getBytes(UTF_8));
            } catch (IOException e) {
                warn("Cannot write " + file + ": " + e);
            }
        };
    }

    @Override
    public synchronized void leaked(Leak leak) {
        leaksByClass
                .computeIfAbsent(leak.className, first -> new LinkedHashSet<>())
                .add(leak.description);
    }

    @Override
    public void output(StandardStream stream, String text, boolean outsideTests) {
        if (!execution.isCaptured || (outsideTests && showsOutputOutsideTests)) {
            round.dispatcher.output(execution, stream, text);
        }
    }

    @Override
    public void jvmStarted() {
        tests.attachments.all.forEach(Attachment::jvmStarted);
    }

    @Override
    public void jvmEnded(int forkNumber, long startedAt) {
        round.dispatcher.spanEnded(new Span(
                Span.Kind.JVM,
                execution.module,
                execution.id + ", fork " + forkNumber,
                startedAt,
                Activities.now(),
                0));
    }
}
