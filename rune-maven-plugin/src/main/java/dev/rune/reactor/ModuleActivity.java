package dev.rune.reactor;

import dev.rune.progress.Activities;
import dev.rune.report.Dispatcher;
import dev.rune.report.Progress;
import dev.rune.report.Span;
import dev.rune.run.ModuleTimes;
import dev.rune.schedule.Estimate;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** What one module is doing, for the live display and the timeline. Any thread may ask. */
final class ModuleActivity {
    private final String module;
    private final ModuleTimes times;
    private final Dispatcher dispatcher;
    private final Map<String, Long> heldBack = new HashMap<>();
    private String goal = "";
    private long goalSince = Activities.now();
    private long testsSince;
    private boolean testing;
    private boolean built;
    private boolean tested;
    private boolean ended;

    ModuleActivity(String module, ModuleTimes times, Dispatcher dispatcher) {
        this.module = module;
        this.times = times;
        this.dispatcher = dispatcher;
    }

    /** Runs a step, which may be a goal that runs tests as stock. */
    <T> T runGoal(String name, boolean heldBack, boolean runsTests, Callable<T> work) throws Exception {
        long start = Activities.now();
        long waited;
        synchronized (this) {
            waited = heldBack ? start - goalSince : 0;
            goal = name;
            if (waited > 0 && !runsTests) {
                this.heldBack.merge(name, waited, Long::sum);
            }
            goalSince = start;
        }
        try {
            return work.call();
        } finally {
            long end = Activities.now();
            synchronized (this) {
                goal = "";
                goalSince = end;
            }
            if (runsTests) {
                times.testsTook(new Estimate(0, end - start, end - start));
            } else {
                times.goalTook(end - start);
            }
            dispatcher.spanEnded(new Span(Span.Kind.GOAL, module, name, start, end, waited));
        }
    }

    /** Returns how long each goal waited for tests, which also held back all that follows it. */
    synchronized Map<String, Long> heldBack() {
        return Map.copyOf(heldBack);
    }

    synchronized void testsStarted() {
        testing = true;
        testsSince = Activities.now();
    }

    synchronized void testsEnded() {
        testing = false;
        tested = true;
    }

    /** Notes that later modules can build on this one. */
    synchronized void built() {
        built = true;
    }

    synchronized void ended() {
        built = true;
        ended = true;
    }

    synchronized void addTo(ProgressCount count, long now) {
        Estimate expected = times.expected();
        count.building(
                built, goal.isEmpty() ? null : new Progress.Running(module, goal, now - goalSince), expected.build);
        if (expected.tests > 0 || testing || tested) {
            count.testing(
                    ended || (tested && !testing),
                    testing ? new Progress.Running(module, "", now - testsSince) : null,
                    expected.tests);
        }
    }
}
