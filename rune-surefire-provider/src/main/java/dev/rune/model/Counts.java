package dev.rune.model;

/** Totals of results. Each result is in exactly one of passed, failed, skipped and flaky. */
public final class Counts {
    private int passed;
    private int failed;
    private int assertionFailures;
    private int skipped;
    private int flaky;

    public static Counts of(Iterable<TestResult> results) {
        Counts counts = new Counts();
        results.forEach(counts::add);
        return counts;
    }

    public void add(TestResult result) {
        Status status = result.status();
        if (status.isRed()) {
            failed++;
            assertionFailures += result.decisive().outcome() == Outcome.FAILURE ? 1 : 0;
        } else if (status == Status.PASSED) {
            passed++;
        } else if (status == Status.SKIPPED) {
            skipped++;
        } else {
            flaky++;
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

    public int total() {
        return passed + failed + skipped + flaky;
    }
}
