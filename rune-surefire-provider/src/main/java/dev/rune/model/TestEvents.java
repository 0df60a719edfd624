package dev.rune.model;

import java.util.List;

/** What happens in a test JVM. Calls may come from many threads, and suites may interleave. */
public interface TestEvents {
    /** Tests that are expected to run, or the containers of tests that are only known once they start. */
    void planned(List<TestCase> tests);

    void suiteStarted(String suite, ReportName name);

    void suiteFinished(String suite);

    /** Something that can hang or crash, but has no result unless it fails: a class, say, or a set-up method. */
    void stepStarted(TestCase step);

    /** For a container, this means that all in it is done. It need not have started. */
    void stepFinished(TestCase step);

    void testStarted(TestCase test, ReportName name);

    /** A test may finish without having started. */
    void testFinished(TestCase test, Attempt attempt);

    /** The suite and test are empty for output from outside any. */
    void output(String suite, String testId, StandardStream stream, String text);
}
