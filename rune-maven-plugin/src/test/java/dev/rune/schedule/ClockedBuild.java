package dev.rune.schedule;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Drives the scheduler and real class queues through a made-up reactor, on a made-up clock. */
final class ClockedBuild {
    static final long START_UP = 500;
    private static final long POLL = 200;

    private final List<Module> modules = new ArrayList<>();
    private final PriorityQueue<Event> events = new PriorityQueue<>(comparingLong(Event::at));
    private final Budget budget;
    private final boolean byClasses;
    private final Scheduler scheduler;
    private long now;
    private int busy;
    private int mostBusy;

    ClockedBuild(int slots, boolean byClasses) {
        this.byClasses = byClasses;
        budget = Budget.of(slots, slots, Optional.of(slots), Optional.of(slots), byClasses);
        scheduler = new Scheduler(budget);
    }

    /** The module compiles, runs classes of these times and makes its jar beside them, and is installed. */
    void add(long compile, List<Long> classes, List<Integer> dependencies) {
        Module module = new Module(compile, classes, dependencies);
        modules.add(module);
        scheduler.add(module, dependencies);
    }

    /** The larger of the critical path and the work for each slot, with one JVM for each module and no warm-up. */
    long lowerBound() {
        long path = modules.stream()
                .mapToLong(module -> module.earliestStart
                        + module.steps[0]
                        + Math.max(module.steps[1], module.estimate().indivisible))
                .max()
                .orElseThrow();
        return Math.max(path, workFrom(0) / budget.jobs);
    }

    /** Also counts that slots are idle while too few modules can start, as under a root that all depend on. */
    long boundWithIdleStart() {
        return modules.stream()
                .mapToLong(module -> module.earliestStart + module.steps[0])
                .map(time -> time + workFrom(time) / budget.jobs)
                .reduce(lowerBound(), Math::max);
    }

    int mostBusy() {
        return mostBusy;
    }

    boolean ranEveryClassOnce() {
        return modules.stream()
                .allMatch(module -> module.ran.stream().sorted().toList().equals(List.copyOf(module.times.keySet())));
    }

    /** Returns how long the build takes. */
    long run() {
        while (!scheduler.isDone()) {
            Action action = scheduler.next();
            if (action == null) {
                awaitSlotOrPoll();
            } else if (action.isReview()) {
                scheduler.completed(action, StepResult.DONE);
            } else if (!action.endsModule()) {
                mostBusy = Math.max(mostBusy, ++busy);
                modules.get(action.module).start(action);
            }
        }
        return now;
    }

    private long workFrom(long time) {
        return modules.stream()
                .filter(module -> module.earliestStart + module.steps[0] >= time)
                .mapToLong(module -> module.estimate().build
                        + module.estimate().tests
                        - (module.earliestStart < time ? module.steps[0] : 0))
                .sum();
    }

    private void awaitSlotOrPoll() {
        long poll = busy < budget.jobs ? now + POLL : Long.MAX_VALUE;
        for (int before = busy; busy == before && now < poll; ) {
            now = Math.min(poll, events.element().at());
            if (events.element().at() == now) {
                events.remove().effect().run();
            }
        }
    }

    private void after(long millis, Runnable effect) {
        events.add(new Event(now + millis, effect));
    }

    private record Event(long at, Runnable effect) {}

    private final class Module implements ModulePlan {
        private final long[] steps;
        private final Map<String, Long> times = new TreeMap<>();
        private final long earliestStart;
        private final List<String> ran = new ArrayList<>();
        private final ClassQueue queue;
        private Action tests;
        private int lanes;

        Module(long compile, List<Long> classes, List<Integer> dependencies) {
            earliestStart = dependencies.stream()
                    .map(modules::get)
                    .mapToLong(other -> other.earliestStart + other.steps[0] + other.steps[1])
                    .max()
                    .orElse(0);
            steps = new long[] {compile, compile / 10, 10};
            classes.forEach(millis -> times.put("Class" + times.size(), millis));
            queue = new ClassQueue(new ClassTimes(times, START_UP, 0), name -> 0, budget, true, () -> now);
        }

        void start(Action action) {
            if (action.type == Action.Type.RUN_STEP) {
                after(steps[action.step], () -> {
                    busy--;
                    scheduler.completed(action, action.step == 0 ? StepResult.TESTS_READY : StepResult.DONE);
                });
                return;
            }
            ClassQueue.Lane lane = queue.newLane();
            tests = lanes++ == 0 ? action : tests;
            after(START_UP, () -> {
                lane.jvmStarted();
                if (action == tests) {
                    queue.fill(times.keySet().stream().map(List::of).toList());
                }
                runBatch(action, lane);
            });
        }

        private void runBatch(Action action, ClassQueue.Lane lane) {
            List<String> batch = lane.next();
            ran.addAll(batch);
            if (!batch.isEmpty()) {
                after(batch.stream().mapToLong(times::get).sum(), () -> runBatch(action, lane));
                return;
            }
            lane.end();
            busy--;
            if (action == tests) {
                scheduler.firstJvmEnded(action);
            } else {
                scheduler.completed(action, StepResult.DONE);
            }
            if (--lanes == 0) {
                scheduler.completed(tests, StepResult.DONE);
            }
        }

        @Override
        public int stepCount() {
            return steps.length;
        }

        @Override
        public StepKind kind(int step) {
            return step == 2 ? StepKind.PUBLISH : StepKind.EARLY;
        }

        @Override
        public boolean holdsBackLaterModules() {
            return false;
        }

        @Override
        public boolean isStopped() {
            return false;
        }

        @Override
        public Estimate estimate() {
            Estimate all =
                    new Estimate(LongStream.of(steps).sum(), 0, 0).plus(new ClassTimes(times, START_UP, 0).estimate());
            return byClasses ? all : all.undivided();
        }

        @Override
        public Backlog backlog() {
            return byClasses ? queue.backlog() : null;
        }
    }
}
