package dev.rune.history;

import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonObject;
import dev.rune.model.Status;
import dev.rune.model.TestResult;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** How the entries of the quarantine have fared in their recent runs. */
public final class QuarantineHistory {
    private static final String KIND = "quarantine";
    private static final String FIELD = "entries";
    private static final int RECENT_RUNS = 20;

    /** A pass or two say nothing of a test that fails now and then. */
    private static final int LEAST_RUNS = 3;

    /** An entry's record has one of these letters for each run, from the oldest. */
    private static final String PASSED = "p";

    private static final String FAILED = "f";

    private final HomeFolder home;
    private final String project;
    private final Quarantine quarantine;
    private final Map<String, Boolean> passedNow = new ConcurrentHashMap<>();

    public QuarantineHistory(HomeFolder home, String project, Quarantine quarantine) {
        this.home = home;
        this.project = project;
        this.quarantine = quarantine;
    }

    /** Takes an execution's results. A pass counts only in a whole run, since a filter may leave out what breaks the test. */
    public void add(List<TestResult> results, boolean isWhole) {
        for (TestResult result : quarantine.wasAsked() ? results : List.<TestResult>of()) {
            boolean passed = result.status() == Status.PASSED;
            if (passed
                    ? isWhole && !result.isCached()
                    : result.decisive().outcome.isRed()) {
                quarantine.entriesOf(result.test).forEach(entry -> passedNow.merge(entry, passed, Boolean::logicalAnd));
            }
        }
    }

    /** Saves this run, and returns the entries that have passed in all their recent runs, with the number of those. */
    public SortedMap<String, Integer> saveAndFindSteady() {
        Map<String, String> past =
                home.read(KIND, project, QuarantineHistory::runsIn).orElse(Map.of());
        SortedMap<String, Integer> steady = new TreeMap<>();
        JsonObject record = new JsonObject();
        for (String entry : quarantine.entries()) {
            Boolean passed = passedNow.get(entry);
            String all = past.getOrDefault(entry, "") + (passed == null ? "" : passed ? PASSED : FAILED);
            String recent = all.substring(Math.max(0, all.length() - RECENT_RUNS));
            record.addProperty(entry, recent);
            if (recent.length() >= LEAST_RUNS && !recent.contains(FAILED)) {
                steady.put(entry, recent.length());
            }
        }
        home.write(KIND, project, FIELD, record);
        return steady;
    }

    private static Map<String, String> runsIn(JsonObject record) {
        return record.getAsJsonObject(FIELD).entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().getAsString()));
    }
}
