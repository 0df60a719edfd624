package dev.rune.model;

/**
 * What happens in a test JVM. Calls may come from many threads, and suites may interleave. A test may finish without
 * having started. An id is used again only for another attempt at a test that failed.
 */
public interface TestEvents {
    void suiteStarted(String suite, ReportName name);

    void suiteFinished(String suite);

    void testStarted(TestCase test, ReportName name);

    void testFinished(TestCase test, Attempt attempt);

    /** The suite and test are empty for output from outside any. */
    void output(String suite, String testId, StandardStream stream, String text);
}
