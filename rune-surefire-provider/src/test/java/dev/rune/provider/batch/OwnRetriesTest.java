package dev.rune.provider.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.provider.surefire.Reflect;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OwnRetriesTest {
    private final List<String> results = new ArrayList<>();
    private boolean retried;
    private final TestEvents events = new OwnRetries(
            Reflect.proxy(TestEvents.class, (method, arguments) -> {
                if (method.getName().equals("testFinished")) {
                    results.add(((TestCase) arguments[0]).id + " " + ((Attempt) arguments[1]).outcome);
                }
                return null;
            }),
            () -> retried);

    @Test
    void theLastAttemptIsTheResultOfTheFirstTest() {
        run("1", "wobbly", Outcome.SKIPPED, true);
        run("2", "wobbly", Outcome.SKIPPED, true);
        run("3", "wobbly", Outcome.FAILURE, false);
        run("4", "wobbly", Outcome.SKIPPED, false);

        assertThat(results).containsExactly("1 FAILURE", "4 SKIPPED");
    }

    @Test
    void aRetryThatNeverComesLeavesTheSkip() {
        run("1", "wobbly", Outcome.SKIPPED, true);
        run("2", "other", Outcome.SKIPPED, true);
        events.suiteFinished("suite");

        assertThat(results).containsExactly("1 SKIPPED", "2 SKIPPED");
    }

    private void run(String id, String name, Outcome outcome, boolean willBeRetried) {
        TestCase test = new TestCase(id, "suite", "A", name, new Address("A", name, 0, Address.Kind.CHAINED_TEST));
        events.testStarted(test, ReportName.of("A", name));
        retried = willBeRetried;
        events.testFinished(test, new Attempt(outcome, 0, ReportName.of("A", name), Problem.NONE));
    }
}
