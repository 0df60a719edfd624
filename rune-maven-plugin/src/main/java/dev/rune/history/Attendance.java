package dev.rune.history;

import com.google.gson.JsonObject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Records which of the recent runs had each test. A test is stored as the hash of its name, and its runs as the bits of
 * a number, the newest lowest. Most tests share a number, so the file lists the hashes by number.
 */
final class Attendance {
    private final Map<Integer, Integer> runsOfTest = new HashMap<>();
    /** The number of newest runs that were recorded. An older run is taken to have had every test. */
    private int recorded;

    static Attendance of(JsonObject json) {
        Attendance attendance = new Attendance();
        attendance.recorded = json.get("recorded").getAsInt();
        json.getAsJsonObject("hashes").asMap().forEach((runs, hashes) -> {
            int bits = Integer.parseInt(runs, 2);
            for (ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(hashes.getAsString()));
                    bytes.hasRemaining(); ) {
                attendance.runsOfTest.put(bytes.getInt(), bits);
            }
        });
        return attendance;
    }

    /** True if the run of this age had the test. The newest run has the age 0. */
    boolean had(String test, int age) {
        return age >= recorded || (runsOfTest.getOrDefault(test.hashCode(), 0) >> age & 1) == 1;
    }

    /** Returns the record as JSON with one more run, which had these tests. Only the newest {@code kept} runs stay. */
    JsonObject withRun(Set<Integer> tests, int kept) {
        Map<Integer, Integer> next = new HashMap<>();
        runsOfTest.forEach((test, runs) -> next.put(test, runs << 1 & ((1 << kept) - 1)));
        tests.forEach(test -> next.merge(test, 1, Integer::sum));
        Map<Integer, List<Integer>> byRuns = new TreeMap<>();
        next.forEach((test, runs) ->
                byRuns.computeIfAbsent(runs, first -> new ArrayList<>()).add(test));
        byRuns.remove(0);
        JsonObject hashes = new JsonObject();
        byRuns.forEach((runs, ofRuns) -> {
            ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * ofRuns.size());
            ofRuns.forEach(bytes::putInt);
            hashes.addProperty(Integer.toBinaryString(runs), Base64.getEncoder().encodeToString(bytes.array()));
        });
        JsonObject json = new JsonObject();
        json.addProperty("recorded", Math.min(kept, recorded + 1));
        json.add("hashes", hashes);
        return json;
    }
}
