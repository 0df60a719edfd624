package dev.rune.reactor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.schedule.StepKind;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepRulesTest {
    @ParameterizedTest
    @CsvSource({
        "PREPARE TEST REPORT PACKAGE CHECK PUBLISH, EARLY EARLY LATE EARLY EARLY PUBLISH",
        "TEST PREPARE PACKAGE, EARLY BARRIER EARLY",
        "IDLE PREPARE, EARLY EARLY",
        "TEST REPORT TEST, EARLY LATE BARRIER",
        "TEST LATE CHECK PACKAGE, EARLY LATE LATE BARRIER",
        "WAITING_TEST PACKAGE, BARRIER BARRIER",
        "UNKNOWN AGGREGATOR PREPARE, BARRIER EXCLUSIVE EARLY"
    })
    void aGoalWaitsAccordingToWhatCameBeforeIt(String roles, String kinds) {
        StepRules rules = new StepRules();

        assertThat(Stream.of(roles.split(" "))
                        .map(role ->
                                rules.next(GoalRole.valueOf(role), "verify").name()))
                .containsExactly(kinds.split(" "));
    }

    @Test
    void nothingRunsEarlyBetweenIntegrationTestGoals() {
        assertThat(new StepRules().next(GoalRole.PACKAGE, "post-integration-test"))
                .isEqualTo(StepKind.BARRIER);
    }
}
