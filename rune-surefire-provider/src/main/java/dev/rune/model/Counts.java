package dev.rune.model;

/** Totals of results. Each result is in exactly one of passed, failed, skipped, flaky, quarantined and cancelled. */
public final class Counts {
    private int passed;
    private int failed;
    private int assertionFailures;
    private int skipped;
    private int flaky;
    private int quarantinedFlaky;
    private int quarantined;
    private int cancelled;
    private int cached;

    public static Counts of(Iterable<TestResult> results) {
        Counts counts = new Counts();
        results.forEach(counts::add);
        return counts;
    }

    public static Counts sum(Iterable<Counts> parts) {
        Counts sum = new Counts();
        for (Counts part : parts) {
            sum.passed += part.passed;
            sum.failed += part.failed;
            sum.assertionFailures += part.assertionFailures;
            sum.skipped += part.skipped;
            sum.flaky += part.flaky;
            sum.quarantinedFlaky += part.quarantinedFlaky;
            sum.quarantined += part.quarantined;
            sum.cancelled += part.cancelled;
            sum.cached += part.cached;
        }
        return sum;
    }

    public void add(TestResult result) {
        Status status = result.status();
        cached += result.isCached() ? 1 : 0;
        if (result.failsBuild()) {
            failed++;
            assertionFailures += result.decisive().outcome == Outcome.FAILURE ? 1 : 0;
        } else if (status == Status.PASSED) {
            passed++;
        } else if (status == Status.SKIPPED) {
            skipped++;
        } else if (status == Status.CANCELLED) {
            cancelled++;
        } else if (status == Status.FLAKY) {
            flaky++;
            quarantinedFlaky += result.isQuarantined() ? 1 : 0;
        } else {
            quarantined++;
        }
    }

    public int passed() {
        return passed;
    }

    public int failed() {
        return failed;
    }

    /** The part of {@link #failed()} that Surefire calls failures. */
    public int assertionFailures() {
        return assertionFailures;
    }

    /** The part of {@link #failed()} that Surefire calls errors. */
    public int errors() {
        return failed - assertionFailures;
    }

    public int skipped() {
        return skipped;
    }

    public int flaky() {
        return flaky;
    }

    /** The part of {@link #flaky()} that a limit on flaky tests applies to. */
    public int flakyOutsideQuarantine() {
        return flaky - quarantinedFlaky;
    }

    /** Returns the number of quarantined failures, which don't fail the build. */
    public int quarantined() {
        return quarantined;
    }

    public int cancelled() {
        return cancelled;
    }

    /** The part of {@link #passed()} and {@link #skipped()} that did not run again. */
    public int cached() {
        return cached;
    }

    /** Counts skipped, quarantined and cancelled tests together, as Surefire's reports call them all skipped. */
    public int skippedInReports() {
        return skipped + quarantined + cancelled;
    }

    public int total() {
        return passed + failed + flaky + skippedInReports();
    }
}
