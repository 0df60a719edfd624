package dev.rune.jvm.output;

import dev.rune.model.Attempt;
import dev.rune.model.TestCase;
import dev.rune.model.output.StandardStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts one JVM's output by test. What a class prints between tests goes to its next test, or else to its last. */
public final class JvmOutput {
    private static final String NO_SUITE = "";

    private final OutputSpool spool;
    private final Map<String, SpooledOutput> ofRunningTests = new LinkedHashMap<>();
    private final Map<String, SpooledOutput> unclaimedBySuite = new HashMap<>();
    private final Map<String, SpooledOutput> lastBySuite = new HashMap<>();
    private @Nullable SpooledOutput last;
    private String lastSuite = NO_SUITE;

    public JvmOutput(OutputSpool spool) {
        this.spool = spool;
    }

    public void append(String suite, String testId, StandardStream stream, String text) {
        SpooledOutput output = ofRunningTests.get(testId);
        (output != null ? output : unclaimed(suite)).append(stream, text);
    }

    /**
     * Takes text that was written past System.out. It comes by another way than events do, and usually later. Returns
     * the suite whose finished test got it, or else empty.
     */
    public String appendNative(String text) {
        SpooledOutput running =
                ofRunningTests.values().stream().reduce((older, newer) -> newer).orElse(null);
        if (running == null && last != null) {
            last.append(StandardStream.OUT, text);
            last.flush();
            return lastSuite;
        }
        (running != null ? running : unclaimed(NO_SUITE)).append(StandardStream.OUT, text);
        return NO_SUITE;
    }

    public void testStarted(TestCase test) {
        ofRunningTests.put(test.id, claim(test.suite));
    }

    public Attempt testFinished(TestCase test, Attempt attempt) {
        SpooledOutput running = ofRunningTests.remove(test.id);
        SpooledOutput output = running != null ? running : claim(test.suite);
        output.flush();
        lastBySuite.put(test.suite, output);
        last = output;
        lastSuite = test.suite;
        return attempt.with(attempt.outcome, spool.store(attempt.problem)).withOutput(output);
    }

    public void suiteFinished(String suite) {
        SpooledOutput ofLastTest = lastBySuite.remove(suite);
        (ofLastTest != null ? ofLastTest : unclaimed(NO_SUITE)).takeOver(unclaimedBySuite.remove(suite));
    }

    private SpooledOutput unclaimed(String suite) {
        return unclaimedBySuite.computeIfAbsent(suite, first -> new SpooledOutput(spool));
    }

    private SpooledOutput claim(String suite) {
        SpooledOutput output = new SpooledOutput(spool);
        output.takeOver(unclaimedBySuite.remove(NO_SUITE));
        output.takeOver(unclaimedBySuite.remove(suite));
        return output;
    }
}
