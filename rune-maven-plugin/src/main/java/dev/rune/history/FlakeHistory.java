package dev.rune.history;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.rune.model.Flake;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which tests of one execution were flaky in its recent runs. Not thread-safe. */
public final class FlakeHistory {
    private static final String KIND = "flakes";
    private static final int RECENT_RUNS = 20;

    private final HomeFolder home;
    private final String key;
    private final Set<String> flakyNow = new TreeSet<>();
    private final Set<Integer> ranNow = new HashSet<>();
    private @Nullable Past past;

    public FlakeHistory(HomeFolder home, String module, String execution) {
        this.home = home;
        key = module + " " + execution;
    }

    /** Notes a result and returns it. A flaky result also gets the number of recent runs in which it was flaky. */
    public TestResult add(TestResult result) {
        String name = result.test.fullName();
        if (result.status() != Status.SKIPPED && result.status() != Status.CANCELLED) {
            ranNow.add(name.hashCode());
            ranNow.add(result.test.className.hashCode());
        }
        if (result.status() != Status.FLAKY) {
            return result;
        }
        flakyNow.add(name);
        List<Set<String>> earlier = past().runs;
        int flaky = 1;
        int runs = 1;
        for (int age = 0; age < earlier.size(); age++) {
            boolean wasFlaky = earlier.get(earlier.size() - 1 - age).contains(name);
            // A class's set-up has a result only when it fails, so a run that had the class counts as having it.
            String sign = result.test.address.isContainer() ? result.test.className : name;
            flaky += wasFlaky ? 1 : 0;
            runs += wasFlaky || past().attendance.had(sign, age) ? 1 : 0;
        }
        return result.withFlake(new Flake(result.flake().polluters, flaky, runs));
    }

    /** Saves the run if it ran all tests or had a flake. Other partial runs would only push whole ones out. */
    public void save(boolean ranAll) {
        if (ranAll || !flakyNow.isEmpty()) {
            JsonArray all = new JsonArray();
            Stream.concat(past().runs.stream(), Stream.of(flakyNow)).forEach(run -> {
                JsonArray names = new JsonArray();
                run.forEach(names::add);
                all.add(names);
            });
            JsonObject record = new JsonObject();
            record.add("runs", all);
            record.add("tests", past().attendance.withRun(ranNow, RECENT_RUNS));
            home.write(KIND, key, record);
        }
    }

    private Past past() {
        if (past == null) {
            past = home.read(KIND, key, Past::of).orElse(new Past(List.of(), new Attendance()));
        }
        return past;
    }

    private static final class Past {
        /** The flaky tests of each run, from the oldest. */
        private final List<Set<String>> runs;

        private final Attendance attendance;

        Past(List<Set<String>> runs, Attendance attendance) {
            this.runs = runs;
            this.attendance = attendance;
        }

        static Past of(JsonObject record) {
            List<Set<String>> runs = record.getAsJsonArray("runs").asList().stream()
                    .map(run -> run.getAsJsonArray().asList().stream()
                            .map(JsonElement::getAsString)
                            .collect(toSet()))
                    .collect(toList());
            return new Past(
                    runs.subList(Math.max(0, runs.size() - RECENT_RUNS + 1), runs.size()),
                    record.has("tests") ? Attendance.of(record.getAsJsonObject("tests")) : new Attendance());
        }
    }
}
