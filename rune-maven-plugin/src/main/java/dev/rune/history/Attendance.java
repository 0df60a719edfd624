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
 * Which of the recent runs had each test. A test is the hash of its name, and its runs are the bits of a number, from
 * the newest. Most tests have the same number, so a file has one list of hashes for each.
 */
final class Attendance {
    private final Map<Integer, Integer> runsOfTest = new HashMap<>();
    /** So many of the newest runs were recorded. An older one is taken to have had every test. */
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

    /** The newest run has the age 0. */
    boolean had(String test, int age) {
        return age >= recorded || (runsOfTest.getOrDefault(test.hashCode(), 0) >> age & 1) == 1;
    }

    /** Adds a run, and keeps so many. */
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
