package dev.rune.reactor.overlap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.schedule.StepKind;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepRulesTest {
    @ParameterizedTest
    @CsvSource({
        "PREPARE TEST REPORT PACKAGE CHECK PUBLISH, EARLY EARLY LATE LATE LATE PUBLISH",
        "PREPARE PACKAGE SAFE TEST, EARLY LATE LATE BARRIER",
        "TEST REPORT CHECK SAFE, EARLY LATE LATE EARLY",
        "TEST PREPARE SAFE, EARLY BARRIER EARLY",
        "IDLE PREPARE TEST IDLE TEST, EARLY EARLY EARLY LATE EARLY",
        "CHECK CHECK_OF_JARS PREPARE TEST, EARLY LATE EARLY EARLY",
        "TEST REPORT TEST, EARLY LATE BARRIER",
        "TEST LATE CHECK SAFE, EARLY LATE LATE BARRIER",
        "WAITING_TEST SAFE, BARRIER BARRIER",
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
