package dev.rune.dispatch;

import dev.rune.model.ReportName;
import dev.rune.model.TestResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What Surefire calls a test set: usually a class, and one report file. */
public final class Suite {
    private final ReportName name;
    private final int forkNumber;
    private final Map<String, String> systemProperties;
    private final List<TestResult> results = new ArrayList<>();
    private final long startedAt = System.currentTimeMillis();
    private long millis;

    public Suite(ReportName name, int forkNumber, Map<String, String> systemProperties) {
        this.name = name;
        this.forkNumber = forkNumber;
        this.systemProperties = systemProperties;
    }

    public ReportName name() {
        return name;
    }

    public int forkNumber() {
        return forkNumber;
    }

    public Map<String, String> systemProperties() {
        return systemProperties;
    }

    public synchronized List<TestResult> results() {
        return List.copyOf(results);
    }

    public synchronized void add(TestResult result) {
        results.add(result);
        // Some providers report a whole set after it has run, in no time at all.
        millis = Math.max(millis, result.millis());
    }

    public long startedAt() {
        return startedAt;
    }

    /** The time of the whole suite, with its set-up. */
    public synchronized long millis() {
        return millis;
    }

    public synchronized void took(long measured) {
        millis = Math.max(millis, measured);
    }
}
