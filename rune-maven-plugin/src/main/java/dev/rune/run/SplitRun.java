package dev.rune.run;

import static java.util.Objects.requireNonNull;

import dev.rune.kinds.PlannedTests;
import dev.rune.model.Batch;
import dev.rune.model.Survey;
import dev.rune.progress.Activities;
import dev.rune.run.pool.Purpose;
import dev.rune.run.workload.ExecutionRecord;
import dev.rune.run.workload.Feed;
import dev.rune.run.workload.Workload;
import dev.rune.schedule.Backlog;
import dev.rune.schedule.ClassQueue;
import dev.rune.schedule.ClassTimes;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs one execution's classes in lanes: the first JVM, and one more for each slot that the scheduler grants. */
final class SplitRun {
    private final Consumer<String> obstacles;
    private final Workloads workloads;
    private final ExecutionRecord record;
    private final ClassQueue queue;
    private final boolean reusesJvms;
    private final Map<String, Feed> loneClasses = new ConcurrentHashMap<>();
    private volatile boolean keptTogether;
    private boolean takesLanes = true;
    private int addedLanes;

    SplitRun(TestRunner runner, PlannedTests tests, Workloads workloads, ExecutionRecord record, ClassTimes history) {
        this.workloads = workloads;
        this.record = record;
        obstacles = why -> keptTogether(runner.round, tests.spec, why);
        reusesJvms = tests.settings.reusesForks();
        Map<String, Long> sizes = FileSizes.byTopLevelClass(tests.settings.configuration.file("testClassesDirectory"));
        queue = new ClassQueue(
                history, name -> sizes.getOrDefault(name, 0L), runner.budget, reusesJvms, Activities::now);
    }

    /** Says that the classes are not spread, although {@code rune.schedule} asks for it. */
    static void keptTogether(Round round, TestSpec spec, String why) {
        round.dispatcher.notice(spec.execution.label + " is not split into batches: " + why + ".");
    }

    /** Returns when all lanes have ended. False means that nothing has run, and Surefire must deal out the classes. */
    boolean run(Runnable onFirstLaneEnded) throws Exception {
        ClassQueue.Lane lane = queue.newLane();
        try {
            Workload workload = workloads.add(new LaneFeed(lane, true));
            if (workloads.lease(Purpose.FIRST_SHARE, 1, () -> workload).anyConnected()) {
                finish(lane, workload);
            }
        } finally {
            lane.end();
            awaitAddedLanes(onFirstLaneEnded);
        }
        return reusesJvms || !keptTogether;
    }

    ClassTimes learn(Map<String, Long> measured) {
        return queue.learn(measured);
    }

    /** The classes that no JVM was given. Call when all lanes have ended. */
    List<String> drain() {
        List<String> left = queue.drain();
        loneClasses.keySet().stream()
                .filter(name -> requireNonNull(loneClasses.get(name)).hasMore())
                .forEach(left::add);
        return left;
    }

    synchronized @Nullable Backlog backlog() {
        return takesLanes && !workloads.isStopped() ? queue.backlog() : null;
    }

    /** Adds a lane, which counts at once. The caller must run the result, on a thread that is set up for Maven. */
    synchronized Runnable addLane() {
        if (!takesLanes) {
            return () -> {};
        }
        addedLanes++;
        ClassQueue.Lane lane = queue.newLane();
        return () -> {
            boolean ended = false;
            try {
                ended = finish(lane, workloads.add(new LaneFeed(lane, false)));
            } catch (Exception | Error e) {
                record.fault("Rune could not run a further test JVM: " + e);
            } finally {
                lane.end();
                addedLaneEnded(ended);
            }
        };
    }

    private boolean finish(ClassQueue.Lane lane, Workload workload) throws Exception {
        boolean started = workloads.finish(workload);
        while (started && !reusesJvms && !queue.isEmpty() && !workloads.isStopped()) {
            for (String name : lane.next()) {
                Feed feed = Feed.of(Batch.share(List.of(name)));
                loneClasses.put(name, feed);
                started = started && workloads.finish(workloads.add(feed));
            }
        }
        return started;
    }

    /** Notes a lane's end. If its JVM would not start, no more lanes are added, as theirs would not either. */
    private synchronized void addedLaneEnded(boolean well) {
        takesLanes &= well;
        addedLanes--;
        notifyAll();
    }

    private synchronized void awaitAddedLanes(Runnable onFirstLaneEnded) throws InterruptedException {
        takesLanes = false;
        onFirstLaneEnded.run();
        while (addedLanes > 0) {
            wait();
        }
    }

    /** Feeds a lane from the queue. Under reuseForks=false it gives no class, as each needs a workload of its own. */
    private final class LaneFeed implements Feed {
        private final ClassQueue.Lane lane;
        private @Nullable Batch first;

        LaneFeed(ClassQueue.Lane lane, boolean surveys) {
            this.lane = lane;
            first = surveys ? Batch.SURVEY : null;
        }

        @Override
        public void jvmStarted() {
            lane.jvmStarted();
        }

        @Override
        public void surveyed(Survey survey) {
            if (survey.obstacle.isEmpty()) {
                queue.fill(survey.groups);
            } else {
                obstacles.accept(survey.obstacle);
                keptTogether = true;
                first = reusesJvms ? Batch.ASSIGNED : null;
            }
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = first;
            first = null;
            List<String> classes = batch == null && reusesJvms ? lane.next() : List.of();
            return classes.isEmpty() ? batch : Batch.share(classes);
        }

        @Override
        public boolean hasMore() {
            return reusesJvms && !queue.isEmpty();
        }
    }
}
