package dev.rune.plan.shard;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import dev.rune.report.files.Events;
import dev.rune.schedule.ClassTimes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The times of classes in an earlier run, from {@code rune.timings}. */
public final class RunTimings {
    public static final RunTimings NONE = new RunTimings(false);

    /** True for times that were not measured, but {@link GuessedTimes guessed}. */
    public final boolean areGuessed;

    private final SortedMap<String, Times> executions = new TreeMap<>();

    RunTimings(boolean areGuessed) {
        this.areGuessed = areGuessed;
    }

    public static RunTimings read(Path file) throws IOException {
        RunTimings timings = new RunTimings(false);
        try {
            Events.read(file, timings::add);
        } catch (IOException e) {
            throw new IOException("Cannot use " + file + " (rune.timings): " + e.getMessage() + ".", e);
        }
        return timings;
    }

    /** Joins a module, as {@code group:artifact}, and an execution's name in history into one key. */
    static String key(String module, String execution) {
        return module + " " + execution;
    }

    /** Returns the times of a module's executions, by the names that history has for them. */
    public Map<String, ClassTimes> of(String module) {
        Map<String, ClassTimes> known = new TreeMap<>();
        String prefix = key(module, "");
        executions
                .subMap(prefix, prefix + Character.MAX_VALUE)
                .forEach((key, times) -> known.put(
                        key.substring(prefix.length()),
                        new ClassTimes(times.byClass, ClassTimes.UNKNOWN, ClassTimes.UNKNOWN)));
        return known;
    }

    /** The classes that must stay together, with their times. */
    List<Unit> units(String module, String execution) {
        Times times = executions.get(key(module, execution));
        if (times == null) {
            return List.of();
        }
        Map<String, String> leaders = new HashMap<>();
        times.together.forEach(group -> group.forEach(name -> leaders.put(name, Collections.min(group))));
        Map<String, Unit> units = new TreeMap<>();
        times.byClass.forEach((name, millis) -> units.merge(
                times.whole ? "" : leaders.getOrDefault(name, name),
                // A class counts for at least 1 ms, so that classes of no measurable time are spread too.
                new Unit(key(module, execution), List.of(name), Math.max(1, millis)),
                Unit::with));
        return new ArrayList<>(units.values());
    }

    void put(String key, String className, long millis) {
        executions.computeIfAbsent(key, first -> new Times()).byClass.put(className, millis);
    }

    private void add(JsonObject event) {
        switch (Events.text(event, "type")) {
            case "test-finished":
                timesOf(event).byClass.merge(Events.unit(event), (long) Events.number(event, "millis"), Long::sum);
                break;
            case "test-suite-finished":
                JsonObject setUp = requireNonNullElse(event.getAsJsonObject("setUpMillis"), new JsonObject());
                timesOf(event).byClass.replaceAll((name, millis) -> millis + Events.number(setUp, name));
                break;
            case "run-finished":
                for (JsonObject entry : Events.objects(event, "executions")) {
                    timesOf(entry).whole = Events.flag(entry, "whole");
                    timesOf(entry).together = Events.together(entry);
                }
                break;
            default:
                break;
        }
    }

    private Times timesOf(JsonObject event) {
        return executions.computeIfAbsent(key(Events.module(event), Events.execution(event)), first -> new Times());
    }

    private static final class Times {
        private final Map<String, Long> byClass = new TreeMap<>();
        private List<List<String>> together = List.of();
        private boolean whole;
    }
}
