package dev.rune.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdviceTest {
    private final Advice advice = new Advice(Budget.of(4, 1, Optional.empty(), Optional.empty(), false));

    @Test
    void manySuitesAskForTestJobsUnlessTheCpusWereBusyAnyway() {
        IntStream.range(0, 4).forEach(i -> advice.add(new Estimate(1000, 20_000, 5000), "", List.of()));

        assertThat(advice.line(81_000, 10_000))
                .contains("Slots were idle: -Drune.testJobs=4 would have saved about 57s of 1m21s.");
        assertThat(advice.line(81_000, 4 * 75_000)).isEmpty();
    }

    @Test
    void oneLargeSuiteAsksForClasses() {
        advice.add(new Estimate(1000, 40_000, 2000), "", List.of());

        assertThat(advice.line(41_000, 0)).get().asString().contains("-Drune.schedule=classes", "about 29s");
    }

    @Test
    void aGoalThatHeldBackMuchBuildingIsNamed() {
        advice.add(new Estimate(1000, 20_000, 20_000), "", List.of());
        advice.heldBack("antrun:run", 20_000);
        advice.add(new Estimate(19_000, 0, 0), "", List.of(0));

        assertThat(advice.line(40_000, 0)).get().asString().contains("-Drune.safeGoals=antrun:run", "about 19s");
    }

    @Test
    void aShortRunOrOneGroupGetsNone() {
        IntStream.range(0, 4).forEach(i -> advice.add(new Estimate(0, 20_000, 1000), "db", List.of()));
        Advice brief = new Advice(Budget.of(4, 1, Optional.empty(), Optional.empty(), false));
        brief.add(new Estimate(0, 9000, 100), "", List.of());

        assertThat(advice.line(80_000, 0)).isEmpty();
        assertThat(brief.line(9000, 0)).isEmpty();
    }
}
