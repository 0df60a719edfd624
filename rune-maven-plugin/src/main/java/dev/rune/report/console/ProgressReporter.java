package dev.rune.report.console;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.Counts;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.report.Execution;
import dev.rune.report.ExecutionSummary;
import dev.rune.report.Progress;
import dev.rune.report.Reporter;
import dev.rune.report.RunSummary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows a build while it runs: as bars on a terminal, and elsewhere as a line now and then. */
public final class ProgressReporter implements Reporter, AutoCloseable {
    private static final long FRAME_MILLIS = 200;
    private static final long MEASURE_MILLIS = 1000;
    private static final long FIRST_HEARTBEAT_MILLIS = 20_000;
    private static final long LONGEST_HEARTBEAT_MILLIS = 60_000;

    private final Terminal terminal;
    private final @Nullable Screen screen;
    private final @Nullable StatusArea area;
    private final LongSupplier clock;
    private final Counts counts = new Counts();
    private final Map<List<Object>, Started> running = new LinkedHashMap<>();
    private final Timer timer = new Timer("rune-progress", true);
    /** This hook resets the terminal, which would keep its scrolling region if a plugin ended the JVM. */
    private final Thread onShutdown = new Thread(this::stop, "rune-terminal");

    /** This lock is held while the screen is written to, which can stall. Events take the reporter's own lock instead. */
    private final Object drawing = new Object();

    private volatile Supplier<Progress> progress = () -> Progress.NONE;
    private long quietSince;
    private long measuredAt;
    private long heartbeatMillis = FIRST_HEARTBEAT_MILLIS;
    private boolean stopped;

    /** The clock is in milliseconds. */
    public ProgressReporter(Terminal terminal, Optional<Screen> screen, LongSupplier clock) {
        this.terminal = terminal;
        this.screen = screen.orElse(null);
        this.clock = clock;
        area = screen.map(StatusArea::new).orElse(null);
        quietSince = clock.getAsLong();
        measuredAt = quietSince;
    }

    @Override
    public void runStarted() {
        Runtime.getRuntime().addShutdownHook(onShutdown);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        tick();
                    }
                },
                FRAME_MILLIS,
                FRAME_MILLIS);
    }

    @Override
    public void buildPlanned(Supplier<Progress> ofBuild) {
        progress = ofBuild;
    }

    @Override
    public synchronized void testStarted(Execution execution, TestCase test) {
        running.put(List.of(execution, test.id), new Started(execution, test, clock.getAsLong()));
    }

    @Override
    public synchronized void retrying(Execution execution, TestCase test, Attempt failure) {
        running.remove(List.of(execution, test.id));
    }

    @Override
    public synchronized void testFinished(Execution execution, TestResult result) {
        running.remove(List.of(execution, result.test.id));
        counts.add(result);
    }

    @Override
    public synchronized void executionFinished(ExecutionSummary summary) {
        quietSince = clock.getAsLong();
        heartbeatMillis = FIRST_HEARTBEAT_MILLIS;
    }

    @Override
    public void runFinished(RunSummary summary) {
        stop();
    }

    @Override
    public void close() {
        stop();
        try {
            Runtime.getRuntime().removeShutdownHook(onShutdown);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, or has run.
        }
    }

    /** Modules and the terminal are asked outside the lock, so that no test's result waits for them. */
    void tick() {
        if (screen != null && clock.getAsLong() - measuredAt >= MEASURE_MILLIS) {
            screen.measure();
            measuredAt = clock.getAsLong();
        }
        if (screen != null || isHeartbeatDue()) {
            show(progress.get());
        }
    }

    /** Says in one line how far the build has come, and what runs. */
    public String line() {
        return describe(progress.get(), StatusLines::heartbeat);
    }

    private synchronized boolean isHeartbeatDue() {
        return clock.getAsLong() - quietSince >= heartbeatMillis;
    }

    private void show(Progress now) {
        synchronized (drawing) {
            if (stopped) {
                return;
            }
            if (screen != null && area != null) {
                area.show(describe(now, lines -> lines.on(screen)));
            } else {
                terminal.info(describe(now, this::heartbeat));
            }
        }
    }

    private synchronized <T> T describe(Progress now, Function<StatusLines, T> format) {
        long time = clock.getAsLong();
        return format.apply(new StatusLines(
                now,
                counts,
                running.values().stream().map(test -> test.at(time)).collect(toList())));
    }

    private String heartbeat(StatusLines lines) {
        quietSince = clock.getAsLong();
        heartbeatMillis = Math.min(2 * heartbeatMillis, LONGEST_HEARTBEAT_MILLIS);
        return lines.heartbeat();
    }

    private void stop() {
        timer.cancel();
        synchronized (drawing) {
            stopped = true;
            if (area != null) {
                area.clear();
            }
        }
    }

    private static final class Started {
        private final Execution execution;
        private final TestCase test;
        private final long since;

        Started(Execution execution, TestCase test, long since) {
            this.execution = execution;
            this.test = test;
            this.since = since;
        }

        Progress.Running at(long now) {
            return new Progress.Running(
                    execution.module, test.fullName().substring(test.className.lastIndexOf('.') + 1), now - since);
        }
    }
}
