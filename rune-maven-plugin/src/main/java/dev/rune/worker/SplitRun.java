package dev.rune.worker;

import static java.util.Objects.requireNonNull;

import dev.rune.model.Batch;
import dev.rune.model.Survey;
import dev.rune.progress.Activities;
import dev.rune.schedule.Backlog;
import dev.rune.schedule.ClassQueue;
import dev.rune.schedule.ClassTimes;
import dev.rune.workload.ExecutionRecord;
import dev.rune.workload.Feed;
import dev.rune.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs one execution's classes in lanes: the first JVM, and one more for each slot that the scheduler grants. */
final class SplitRun {
    private final ExecutionContext context;
    private final Launches launches;
    private final ExecutionRecord record;
    private final ClassQueue queue;
    private final boolean reusesJvms;
    private final Map<String, Feed> loneClasses = new ConcurrentHashMap<>();
    private volatile boolean keptTogether;
    private boolean takesLanes = true;
    private int addedLanes;

    SplitRun(
            ExecutionContext context,
            Launches launches,
            ExecutionRecord record,
            ClassTimes history,
            Map<String, Long> sizes) {
        this.context = context;
        this.launches = launches;
        this.record = record;
        reusesJvms = context.settings.reusesForks();
        queue = new ClassQueue(
                history, name -> sizes.getOrDefault(name, 0L), context.run.budget, reusesJvms, Activities::now);
    }

    /** Returns when all lanes have ended. False means that nothing has run, and Surefire must deal out the classes. */
    boolean run(Runnable onFirstLaneEnded) throws Exception {
        ClassQueue.Lane lane = queue.newLane();
        try {
            Workload workload = launches.newWorkload(new LaneFeed(lane, true));
            if (launches.launch(Purpose.FIRST_SHARE, () -> workload).anyConnected()) {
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
        return takesLanes && !launches.isStopped() ? queue.backlog() : null;
    }

    /** The lane counts from now on, so the caller must run what is returned, on a thread that is set up for Maven. */
    synchronized Runnable addLane() {
        if (!takesLanes) {
            return () -> {};
        }
        addedLanes++;
        ClassQueue.Lane lane = queue.newLane();
        return () -> {
            boolean ended = false;
            try {
                ended = finish(lane, launches.newWorkload(new LaneFeed(lane, false)));
            } catch (Exception | Error e) {
                record.fault("Rune could not run a further test JVM: " + e);
            } finally {
                lane.end();
                addedLaneEnded(ended);
            }
        };
    }

    private boolean finish(ClassQueue.Lane lane, Workload workload) throws Exception {
        boolean started = launches.finish(workload);
        while (started && !reusesJvms && !queue.isEmpty() && !launches.isStopped()) {
            for (String name : lane.next()) {
                Feed feed = Feed.of(Batch.share(List.of(name)));
                loneClasses.put(name, feed);
                started = started && launches.finish(launches.newWorkload(feed));
            }
        }
        return started;
    }

    /** After a JVM that would not start, the next would not either. */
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

    /** Under reuseForks=false it gives no class, as each needs a workload of its own. */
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
            if (survey.obstacle().isEmpty()) {
                queue.fill(survey.groups());
            } else {
                context.keptTogether(survey.obstacle());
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
