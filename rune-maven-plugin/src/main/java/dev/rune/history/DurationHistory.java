package dev.rune.history;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.rune.schedule.ClassTimes;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** How long one module's goals and test classes took. */
public final class DurationHistory {
    private static final String KIND = "durations";
    private static final String BUILD = "buildMillis";
    private static final String EXECUTIONS = "executions";

    private final HomeFolder home;
    private final String module;

    public DurationHistory(HomeFolder home, String module) {
        this.home = home;
        this.module = module;
    }

    public Snapshot read() {
        return home.read(KIND, module, record -> parse(record.getAsJsonObject("module")))
                .orElseGet(Snapshot::new);
    }

    /** Reads the history, and uses the stand-ins for the executions that have none. */
    public Snapshot read(Map<String, ClassTimes> standIns) {
        Snapshot all = read();
        standIns.forEach(all.executions::putIfAbsent);
        return all;
    }

    /** Stores the given times, and keeps the other ones that are known. */
    public void update(long buildMillis, Map<String, ClassTimes> executions) {
        Snapshot all = read();
        all.executions.putAll(executions);
        JsonObject content = new JsonObject();
        content.addProperty(BUILD, buildMillis == ClassTimes.UNKNOWN ? all.buildMillis : buildMillis);
        JsonObject byExecution = new JsonObject();
        all.executions.forEach((execution, times) -> byExecution.add(execution, format(times)));
        content.add(EXECUTIONS, byExecution);
        home.write(KIND, module, "module", content);
    }

    private static JsonObject format(ClassTimes times) {
        JsonObject classes = new JsonObject();
        new TreeMap<>(times.byClass).forEach(classes::addProperty);
        JsonObject execution = new JsonObject();
        execution.addProperty("startUpMillis", times.startUp);
        execution.addProperty("warmUpMillis", times.warmUp);
        execution.add("classes", classes);
        return execution;
    }

    private static Snapshot parse(JsonObject content) {
        Snapshot all = new Snapshot();
        all.buildMillis = millis(content.get(BUILD));
        content.getAsJsonObject(EXECUTIONS).asMap().forEach((key, value) -> {
            JsonObject execution = value.getAsJsonObject();
            Map<String, Long> classes = new HashMap<>();
            execution
                    .getAsJsonObject("classes")
                    .asMap()
                    .forEach((name, time) -> classes.put(name, Math.max(0, millis(time))));
            all.executions.put(
                    key,
                    new ClassTimes(
                            classes, millis(execution.get("startUpMillis")), millis(execution.get("warmUpMillis"))));
        });
        return all;
    }

    /** Reads a time, and limits it to a range in which sums can't overflow. */
    private static long millis(JsonElement number) {
        return Math.max(ClassTimes.UNKNOWN, Math.min(Integer.MAX_VALUE, number.getAsLong()));
    }

    /** The history as it was when it was read. */
    public static final class Snapshot {
        public final Map<String, ClassTimes> executions = new TreeMap<>();
        private long buildMillis = ClassTimes.UNKNOWN;

        /** Returns the time of all goals other than tests, or {@link ClassTimes#UNKNOWN}. */
        public long buildMillis() {
            return buildMillis;
        }
    }
}
