package dev.rune.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.jvm.control.Stop;
import dev.rune.model.Attempt;
import dev.rune.model.Counts;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.report.Completion;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private static final Stop ELSEWHERE = new Stop(Outcome.CANCELLED, "Stopped after another module failed");

    @Test
    void onlyResultsWithoutAFailureOrALossAreGreen() {
        Verdict green = verdict(null, List.of(), result(Outcome.PASSED), result(Outcome.SKIPPED));
        assertThat(green.completion).isEqualTo(Completion.COMPLETE);
        assertThat(green.fatal.or(() -> green.failure)).isEmpty();

        Verdict red = verdict(null, List.of(), result(Outcome.PASSED), result(Outcome.FAILURE));
        assertThat(red.completion).isEqualTo(Completion.COMPLETE);
        assertThat(red.fatal).isEmpty();
        assertThat(red.failure).contains("There are test failures: 1 passed, 1 failed.");
    }

    @Test
    void whatWasLostIsFatalEvenIfEveryResultIsAPass() {
        Verdict lost = verdict(null, List.of("A report cannot be written."), result(Outcome.PASSED));
        assertThat(lost.completion).isEqualTo(Completion.INCOMPLETE);
        assertThat(lost.fatal).contains("A report cannot be written.");

        Verdict cutShort = verdict(null, List.of(), result(Outcome.PASSED), result(Outcome.CANCELLED));
        assertThat(cutShort.completion).isEqualTo(Completion.INCOMPLETE);
        assertThat(cutShort.fatal.orElseThrow()).startsWith("Not every test has run");
    }

    @Test
    void aStopForAnotherModulesSakeExcusesNoFailureOfItsOwn() {
        assertThat(verdict(ELSEWHERE, List.of(), result(Outcome.CANCELLED)).completion)
                .isEqualTo(Completion.CANCELLED);
        assertThat(verdict(ELSEWHERE, List.of(), result(Outcome.FAILURE)).completion)
                .isEqualTo(Completion.INCOMPLETE);
        assertThat(verdict(ELSEWHERE, List.of("A JVM was lost.")).completion).isEqualTo(Completion.INCOMPLETE);
        assertThat(verdict(new Stop(Outcome.TIMED_OUT, "Too late"), List.of()).fatal)
                .contains("Too late.");
    }

    @ParameterizedTest
    @CsvSource({"false, 0, COMPLETE", "false, 3, COMPLETE", "false, 2, TOO_FLAKY", "true, 0, TOO_FLAKY"})
    void flakyTestsFailTheBuildOnlyPastALimitAndOutsideTheQuarantine(
            boolean failOnFlaky, int limit, Completion expected) {
        TestResult flaky = result(Outcome.FAILURE, Outcome.PASSED);
        Counts counts = Counts.of(List.of(flaky, flaky, flaky.inQuarantine()));

        Verdict verdict = new Verdict(counts, List.of(), List.of(), null, failOnFlaky, limit);

        assertThat(verdict.completion).isEqualTo(expected);
        assertThat(verdict.failure.isPresent()).isEqualTo(expected == Completion.TOO_FLAKY);
    }

    private static Verdict verdict(Stop stop, List<String> faults, TestResult... results) {
        return new Verdict(Counts.of(List.of(results)), List.of(), faults, stop, false, 0);
    }

    private static TestResult result(Outcome... outcomes) {
        List<Attempt> attempts = Stream.of(outcomes)
                .map(outcome -> new Attempt(outcome, 1, ReportName.of("ATest", "works"), Problem.NONE))
                .toList();
        return new TestResult(TestCase.own("ATest", "works"), attempts, 0);
    }
}
