package dev.rune.model;

import dev.rune.model.output.StandardStream;
import java.util.List;

/** What happens in a test JVM. Calls may come from many threads, and suites may interleave. */
public interface TestEvents {
    /** Announces the tests that are expected to run. A container stands for tests that are known only once they start. */
    void planned(List<TestCase> tests);

    void suiteStarted(String suite, ReportName name);

    void suiteFinished(String suite);

    /** A step has started. A step, such as a class or a set-up method, can hang or crash, but has a result only if it fails. */
    void stepStarted(TestCase step);

    /** A step has finished, perhaps without having started. For a container, everything in it is then done. */
    void stepFinished(TestCase step);

    void testStarted(TestCase test, ReportName name);

    /** A test may finish without having started. */
    void testFinished(TestCase test, Attempt attempt);

    /** Passes on printed text. The suite and the test's id are empty if the text was printed outside them. */
    void output(String suite, String testId, StandardStream stream, String text);
}
