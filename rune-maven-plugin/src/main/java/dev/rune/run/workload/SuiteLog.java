package dev.rune.run.workload;

import static java.util.Objects.requireNonNull;

import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.progress.Activities;
import dev.rune.report.Suite;
import dev.rune.wire.JvmIdentity;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Gathers results into suites, across JVMs and retries, and writes each suite's reports when it has changed. */
final class SuiteLog {
    private final ExecutionRecord record;
    private final Map<String, ReportName> names = new HashMap<>();
    private final Map<String, Suite> suites = new HashMap<>();
    private final Map<String, Long> openSince = new HashMap<>();
    private final Map<String, Long> millis = new HashMap<>();
    private final Set<String> unwritten = new LinkedHashSet<>();
    private int forkNumber;
    private Map<String, String> systemProperties = Map.of();

    SuiteLog(ExecutionRecord record) {
        this.record = record;
    }

    /** Notes only the first JVM, so that the reports stay in that fork's folder. */
    void jvmStarted(JvmIdentity jvm) {
        if (forkNumber == 0) {
            forkNumber = jvm.forkNumber;
            systemProperties = jvm.systemProperties;
        }
    }

    /** A suite that is only run again gets no report of its own, unless it has a new result. */
    void started(String key, ReportName name, boolean firstRun) {
        names.putIfAbsent(key, name);
        if (firstRun) {
            openSince.put(key, Activities.now());
            suite(key);
        }
    }

    void finished(String key) {
        Long since = openSince.remove(key);
        if (since != null) {
            suite(key).took(millis.merge(key, Activities.now() - since, Long::sum));
        }
    }

    void add(TestResult result) {
        TestCase test = result.test;
        String key = names.containsKey(test.suite) ? test.suite : test.className;
        names.putIfAbsent(key, ReportName.of(test.className, ""));
        suite(key).add(result);
    }

    void changed(String key) {
        if (suites.containsKey(key)) {
            unwritten.add(key);
        }
    }

    /** Writes the changed suites that have ended. One that awaits a verdict is held back, as it would look green. */
    void write(Predicate<String> awaitsVerdict) {
        for (String key : List.copyOf(unwritten)) {
            if (!openSince.containsKey(key) && !awaitsVerdict.test(key)) {
                record.writeReports(suite(key));
                unwritten.remove(key);
            }
        }
    }

    private Suite suite(String key) {
        unwritten.add(key);
        return suites.computeIfAbsent(key, first -> {
            Suite suite = new Suite(requireNonNull(names.get(key)), Math.max(1, forkNumber), systemProperties);
            record.add(suite);
            return suite;
        });
    }
}
