package dev.rune.progress;

import static java.util.stream.Collectors.toList;

import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one JVM is doing, and since when. Times are milliseconds on any clock. Not thread-safe. */
public final class Activities {
    private final Map<String, Activity> open = new LinkedHashMap<>();
    private long lastChange;

    public static long now() {
        return System.nanoTime() / 1_000_000;
    }

    public void testStarted(TestCase test, ReportName name, long now) {
        open.put(test.id, new Activity(test, name, false, now));
        lastChange = now;
    }

    public void stepStarted(TestCase step, long now) {
        String name = step.name.equals(TestCase.CLASS_LEVEL) ? "" : step.name;
        open.put(step.id, new Activity(step, ReportName.of(step.className, name), true, now));
        lastChange = now;
    }

    public void finished(TestCase test, long now) {
        Activity finished = open.remove(test.id);
        lastChange = now;
        for (Activity outer : open.values()) {
            if (finished != null && outer.contains(finished)) {
                outer.restartClock(now);
            }
        }
    }

    /** Forgets all activities, and returns the tests among them. */
    public List<Activity> clear() {
        List<Activity> tests =
                open.values().stream().filter(activity -> !activity.isStep).collect(toList());
        open.clear();
        return tests;
    }

    /** Returns the innermost activities. A container counts only while no test runs, as it may be waiting for a thread. */
    public List<Activity> current() {
        List<Activity> innermost = open.values().stream()
                .filter(outer -> open.values().stream().noneMatch(outer::contains))
                .collect(toList());
        List<Activity> tests = innermost.stream()
                .filter(activity -> !activity.test.address.isContainer())
                .collect(toList());
        return tests.isEmpty() ? innermost : tests;
    }

    public List<Activity> overdue(long limit, long now) {
        List<Activity> overdue = current();
        overdue.removeIf(
                activity -> (activity.test.address.isContainer() ? now - lastChange : activity.millis(now)) < limit);
        return overdue;
    }
}
