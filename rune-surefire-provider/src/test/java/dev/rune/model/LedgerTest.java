package dev.rune.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest implements Ledger.Listener {
    private static final ReportName NAME = ReportName.of("a.ATest", "works");
    private static final TestCase TEST = new TestCase("id", "suite", "a.ATest", "works");

    private final List<String> decided = new ArrayList<>();
    private int starts;

    @ParameterizedTest
    @CsvSource({
        "PASSED, PASSED",
        "SKIPPED, SKIPPED",
        "FAILURE PASSED, FLAKY",
        "ERROR FAILURE, FAILED",
        "FAILURE SKIPPED, FAILED",
        "FAILURE, FAILED"
    })
    void onlyASeenPassClearsAFailure(String attempts, Status expected) {
        Ledger ledger = new Ledger(true, new UniqueIds(), this);
        for (String outcome : attempts.split(" ")) {
            ledger.start(TEST, NAME);
            ledger.finish(TEST, attempt(Outcome.valueOf(outcome)));
        }
        ledger.settle(Outcome.NOT_RUN, Problem.NONE, id -> CapturedOutput.NONE);

        assertThat(decided).containsExactly("id " + expected);
        assertThat(starts).isOne();
    }

    @Test
    void withoutRetriesARepeatedIdIsAnotherTest() {
        Ledger ledger = new Ledger(false, new UniqueIds(), this);
        ledger.finish(TEST, attempt(Outcome.FAILURE));
        ledger.finish(TEST, attempt(Outcome.PASSED));

        assertThat(decided).containsExactly("id FAILED", "id#2 PASSED");
    }

    @Test
    void aTestThatNeverFinishesEndsAsItIsSettled() {
        Ledger ledger = new Ledger(false, new UniqueIds(), this);
        ledger.start(TEST, NAME);
        assertThat(ledger.isAnyRunning()).isTrue();

        ledger.settle(Outcome.CRASHED, Problem.NONE, id -> CapturedOutput.NONE);

        assertThat(decided).containsExactly("id CRASHED");
    }

    @Override
    public void started(TestCase test) {
        starts++;
    }

    @Override
    public void decided(TestResult result) {
        decided.add(result.test().id() + " " + result.status());
    }

    private static Attempt attempt(Outcome outcome) {
        return new Attempt(outcome, 1, NAME, Problem.NONE);
    }
}
