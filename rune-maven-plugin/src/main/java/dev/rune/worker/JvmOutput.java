package dev.rune.worker;

import static java.util.Objects.requireNonNullElse;

import dev.rune.model.CapturedOutput;
import dev.rune.model.StandardStream;
import dev.rune.model.TestCase;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Sorts one JVM's output by test. What a class prints between tests goes to its next test, or else to its last. */
final class JvmOutput {
    private static final String NO_SUITE = "";

    private final OutputSpool spool;
    private final Map<String, OutputSpool.Output> ofRunningTests = new HashMap<>();
    private final Map<String, OutputSpool.Output> unclaimedBySuite = new HashMap<>();
    private final Map<String, OutputSpool.Output> lastBySuite = new HashMap<>();

    JvmOutput(OutputSpool spool) {
        this.spool = spool;
    }

    void append(String suite, String testId, StandardStream stream, String text) throws IOException {
        OutputSpool.Output output = ofRunningTests.get(testId);
        (output != null ? output : unclaimed(suite)).append(stream, text);
    }

    void testStarted(TestCase test) {
        ofRunningTests.put(test.id(), claim(test.suite()));
    }

    CapturedOutput testFinished(TestCase test) {
        OutputSpool.Output running = ofRunningTests.remove(test.id());
        OutputSpool.Output output = running != null ? running : claim(test.suite());
        lastBySuite.put(test.suite(), output);
        return output;
    }

    CapturedOutput ofRunning(String testId) {
        return requireNonNullElse(ofRunningTests.remove(testId), CapturedOutput.NONE);
    }

    void suiteFinished(String suite) {
        OutputSpool.Output last = lastBySuite.remove(suite);
        (last != null ? last : unclaimed(NO_SUITE)).takeOver(unclaimedBySuite.remove(suite));
    }

    private OutputSpool.Output unclaimed(String suite) {
        return unclaimedBySuite.computeIfAbsent(suite, first -> spool.new Output());
    }

    private OutputSpool.Output claim(String suite) {
        OutputSpool.Output output = spool.new Output();
        output.takeOver(unclaimedBySuite.remove(NO_SUITE));
        output.takeOver(unclaimedBySuite.remove(suite));
        return output;
    }
}
