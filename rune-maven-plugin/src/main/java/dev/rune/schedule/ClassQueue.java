package dev.rune.schedule;

import static java.util.stream.Collectors.toList;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Deals one execution's classes to its JVMs, the longest first, and says when another JVM would repay its cost. */
public final class ClassQueue {
    /** Tiny classes are batched up to this time, since each batch has a cost, such as a resource in JUnit's root store. */
    private static final long MIN_BATCH_MILLIS = 200;
    /** Batches shrink with the work left, so that the JVMs end together although forecasts are wrong. */
    private static final int BATCHES_PER_SLOT = 3;

    private final Forecast forecast;
    private final Budget budget;
    private final boolean reusesJvms;
    private final LongSupplier clock;
    private final Deque<Forecast.Unit> waiting = new ArrayDeque<>();
    private final Set<Lane> lanes = new HashSet<>();
    private boolean anyLane;

    /** The sizes are those of top-level classes with their nested ones, in bytes. The clock is in milliseconds. */
    public ClassQueue(
            ClassTimes history, ToLongFunction<String> sizes, Budget budget, boolean reusesJvms, LongSupplier clock) {
        forecast = new Forecast(history, sizes);
        this.budget = budget;
        this.reusesJvms = reusesJvms;
        this.clock = clock;
    }

    /** Takes the groups of classes that must stay together. */
    public synchronized void fill(List<List<String>> groups) {
        List<Forecast.Unit> units = groups.stream().map(forecast::unit).collect(toList());
        units.sort(Comparator.<Forecast.Unit>comparingLong(forecast::millis)
                .thenComparingLong(Forecast.Unit::unknownBytes)
                .reversed());
        waiting.addAll(units);
    }

    /** Call when the lane's JVM is about to be started. */
    public synchronized Lane newLane() {
        Lane lane = new Lane(anyLane);
        anyLane = true;
        lanes.add(lane);
        return lane;
    }

    public synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Returns the classes that no JVM has been given, and gives out no more. */
    public synchronized List<String> drain() {
        List<String> left = classesOf(waiting);
        waiting.clear();
        return left;
    }

    /** Returns the backlog, or null unless another JVM would repay its start-up and warm-up. */
    public synchronized @Nullable Backlog backlog() {
        long starting = lanes.stream().filter(lane -> lane.batch.isEmpty()).count();
        // Starting is all CPU time, so more JVMs at once would only delay each other.
        if (waiting.size() <= starting || starting >= budget.cpus) {
            return null;
        }
        long total = forecast.millisNotDealt();
        long cost = forecast.startUp() + forecast.warmUp();
        long workPerLane = (total + lanes.stream().mapToLong(Lane::millisLeft).sum()) / Math.max(1, lanes.size());
        boolean repays = !reusesJvms
                || (total > cost * (starting + 1) && workPerLane > 2 * cost)
                || lanes.stream().allMatch(Lane::isOverdue);
        return repays ? new Backlog(total, forecast.millis(waiting.element())) : null;
    }

    /** Turns this run's times by top-level class into what the next run should know. */
    public synchronized ClassTimes learn(Map<String, Long> measured) {
        return forecast.learn(measured);
    }

    private static List<String> classesOf(Collection<Forecast.Unit> units) {
        return units.stream().flatMap(unit -> unit.classes.stream()).collect(toList());
    }

    /** One slot's part in the tests: a JVM, and those that take over from it. */
    public final class Lane {
        private final boolean added;
        private List<Forecast.Unit> batch = List.of();
        private long since = clock.getAsLong();
        private int batchesInJvm;
        private boolean connected;

        private Lane(boolean added) {
            this.added = added;
        }

        /** Notes that a JVM has connected. A batch that lost its JVM is not timed, as its time would say nothing. */
        public void jvmStarted() {
            synchronized (ClassQueue.this) {
                if (!connected) {
                    forecast.jvmStarted(elapsed());
                }
                connected = true;
                batch = reusesJvms ? List.of() : batch;
                batchesInJvm = 0;
            }
        }

        /** Call when the last batch is done. Returns the classes of the next, or none if all have been given out. */
        public List<String> next() {
            synchronized (ClassQueue.this) {
                if (!batch.isEmpty() && batchesInJvm == 1) {
                    forecast.firstBatchTook(batch, elapsed(), added);
                } else if (!batch.isEmpty()) {
                    forecast.laterBatchTook(batch, elapsed());
                }
                batch = waiting.isEmpty() ? List.of() : take();
                batch.forEach(forecast::dealt);
                since = clock.getAsLong();
                batchesInJvm++;
                return classesOf(batch);
            }
        }

        public void end() {
            synchronized (ClassQueue.this) {
                lanes.remove(this);
            }
        }

        private List<Forecast.Unit> take() {
            // An added JVM gets the smallest class first, whose time shows how long the warm-up takes.
            if (reusesJvms
                    && added
                    && batchesInJvm == 0
                    && waiting.stream().allMatch(unit -> unit.unknownBytes() > 0)) {
                return List.of(waiting.removeLast());
            }
            long room = Math.max(MIN_BATCH_MILLIS, forecast.millisNotDealt() / ((long) BATCHES_PER_SLOT * budget.jobs));
            int unknownRoom = forecast.unknownUnitsPerBatch();
            List<Forecast.Unit> units = new ArrayList<>();
            do {
                Forecast.Unit unit = waiting.remove();
                units.add(unit);
                room -= forecast.millis(unit);
                unknownRoom -= unit.unknownBytes() > 0 ? 1 : 0;
            } while (reusesJvms && unknownRoom > 0 && !waiting.isEmpty() && forecast.millis(waiting.element()) <= room);
            return units;
        }

        private long elapsed() {
            return clock.getAsLong() - since;
        }

        private long millisLeft() {
            long expected = batch.isEmpty() ? forecast.startUp() + forecast.warmUp() : forecast.millis(batch);
            return Math.max(0, expected - elapsed());
        }

        /** True if the batch has far outlasted its forecast, so that the waiting classes may be as long. */
        private boolean isOverdue() {
            long warmUp = batchesInJvm == 1 ? forecast.warmUp() : 0;
            return !batch.isEmpty() && elapsed() > 2 * forecast.millis(batch) + Math.max(forecast.startUp(), warmUp);
        }
    }
}
