package dev.rune.reactor;

import dev.rune.progress.Activities;
import dev.rune.report.Progress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds up the modules' states, and forecasts the time left from the pace so far. */
final class ProgressCount {
    /** At the start no pace is known, so the estimates are believed as if they had held for this long. */
    private static final long PRIOR_MILLIS = 2000;

    private final Tally building = new Tally();
    private final Tally testing = new Tally();
    private long workDone;
    private long workLeft;

    static Progress of(List<ModuleActivity> modules, long started) {
        long now = Activities.now();
        ProgressCount count = new ProgressCount();
        modules.forEach(module -> module.addTo(count, now));
        double pace = (double) (now - started + PRIOR_MILLIS) / (count.workDone + PRIOR_MILLIS);
        return new Progress(count.building.part(), count.testing.part(), (long) (pace * count.workLeft));
    }

    void building(boolean done, Progress.@Nullable Running running, long expected) {
        building.add(done, running, expected);
    }

    void testing(boolean done, Progress.@Nullable Running running, long expected) {
        testing.add(done, running, expected);
    }

    private final class Tally {
        private final List<Progress.Running> running = new ArrayList<>();
        private int done;
        private int total;

        void add(boolean isDone, Progress.@Nullable Running now, long expected) {
            total++;
            done += isDone ? 1 : 0;
            if (now != null) {
                running.add(now);
            }
            // Running work counts as its time so far, so that work past its estimate does not set the pace of the rest.
            long spent = isDone ? expected : now == null ? 0 : now.millis;
            workDone += spent;
            workLeft += Math.max(0, expected - spent);
        }

        Progress.Part part() {
            return new Progress.Part(done, total, running);
        }
    }
}
