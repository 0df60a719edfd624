package dev.rune.report;

import dev.rune.model.ReportName;
import dev.rune.model.TestResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What Surefire calls a test set: usually a class, and one report file. */
public final class Suite {
    public final ReportName name;
    public final int forkNumber;
    public final Map<String, String> systemProperties;
    private final List<TestResult> results = new ArrayList<>();
    public final long startedAt = System.currentTimeMillis();
    private long millis;

    public Suite(ReportName name, int forkNumber, Map<String, String> systemProperties) {
        this.name = name;
        this.forkNumber = forkNumber;
        this.systemProperties = systemProperties;
    }

    public synchronized List<TestResult> results() {
        return List.copyOf(results);
    }

    public synchronized void add(TestResult result) {
        results.add(result);
        // A suite takes at least as long as a test, though some providers report a whole set at once afterwards.
        millis = Math.max(millis, result.millis());
    }

    /** The time of the whole suite, with its set-up. */
    public synchronized long millis() {
        return millis;
    }

    public synchronized void took(long measured) {
        millis = Math.max(millis, measured);
    }
}
