package dev.rune.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
    @Test
    void earlyStepsOvertakeTestsAndLateOnesWaitWithoutHoldingThemBack() {
        assertThat(new Simulation(1, true).module("ETLEP").module("ETP", 0).run())
                .containsExactly(
                        "0:0",
                        "0:1",
                        "0:tests",
                        "0:3",
                        "1:0",
                        "1:1",
                        "0:2",
                        "0:4",
                        "0:SUCCEED",
                        "1:tests",
                        "1:2",
                        "1:SUCCEED");
    }

    @Test
    void aBarrierHoldsBackLaterModules() {
        assertThat(new Simulation(1, true).module("TBE").module("E").run())
                .containsExactly("0:0", "0:tests", "0:1", "0:2", "0:SUCCEED", "1:0", "1:SUCCEED");
    }

    @Test
    void theFailureThatStockWouldHaveMetFirstIsTheVerdict() {
        Simulation build = new Simulation(1, true).module("Ete").module("e");
        build.run();

        assertThat(build.verdicts.get(0).step()).isOne();
        assertThat(build.log).endsWith("0:FAIL", "1:SKIP");
    }

    @Test
    void aModuleThatHasItsTurnCleansUpAfterAHaltElsewhereButIsNotPublished() {
        List<String> log = new Simulation(2, true).module("TLP").module("EEe").run();

        assertThat(log)
                .containsSubsequence("0:tests", "1:FAIL", "0:1", "0:SKIP")
                .doesNotContain("0:2");
    }

    @Test
    void onRandomBuildsVerdictsAreStocksAndNothingOvertakesWhatItMustNot() {
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            int width = 1 + random.nextInt(3);
            // Under -T, which modules a halt catches is a matter of timing in stock Maven too.
            boolean failFast = width == 1 && random.nextBoolean();
            Simulation build = randomBuild(random, width, failFast);

            build.run(open -> open.get(random.nextInt(open.size())), action -> checkStart(build, action, width));

            assertThat(build.verdicts.values().stream().map(SchedulerTest::verdict))
                    .as("seed %d: %s", seed, build.modules)
                    .containsExactlyElementsOf(stockVerdicts(build, failFast));
        }
    }

    private static Simulation randomBuild(Random random, int width, boolean failFast) {
        Simulation build = new Simulation(width, failFast);
        for (int module = 0; module < 7; module++) {
            StringBuilder steps = new StringBuilder();
            for (char step : ("E"
                            + List.of("T", "TE", "TLEP", "BTTELP", "XTP", "TBEP", "")
                                    .get(random.nextInt(7)))
                    .toCharArray()) {
                steps.append(random.nextInt(20) == 0 ? Character.toLowerCase(step) : step);
            }
            build.module(
                    steps.toString(),
                    IntStream.range(0, module)
                            .filter(other -> random.nextInt(3) == 0)
                            .boxed()
                            .toArray(Integer[]::new));
        }
        return build;
    }

    private static void checkStart(Simulation build, Action action, int width) {
        assertThat(build.running)
                .filteredOn(other -> other.type() == action.type())
                .hasSizeLessThanOrEqualTo(width);
        if (build.running.stream().anyMatch(other -> Character.toUpperCase(build.letter(other)) == 'X')) {
            assertThat(build.running).hasSize(1);
        }
        if (action.type() == Action.Type.RUN_TESTS
                || "LPBX".indexOf(Character.toUpperCase(build.letter(action))) >= 0) {
            assertThat(build.verdicts.keySet()).containsAll(build.predecessors(action.module()));
            assertThat(build.running)
                    .noneMatch(other -> other.module() == action.module() && other.step() < action.step());
            assertThat(build.modules.get(action.module()).substring(0, action.step()))
                    .doesNotContainPattern("[a-z]");
            assertThat(build.upstream.get(action.module()))
                    .allMatch(other -> build.verdicts.get(other).type() == Action.Type.SUCCEED);
        }
    }

    private static String verdict(Action action) {
        return action.type() + (action.type() == Action.Type.FAIL ? " at " + action.step() : "");
    }

    private static List<String> stockVerdicts(Simulation build, boolean failFast) {
        List<String> verdicts = new ArrayList<>();
        for (int module = 0; module < build.modules.size(); module++) {
            Stream<String> before = failFast
                    ? verdicts.stream()
                    : build.upstream.get(module).stream().map(verdicts::get);
            Matcher failing = Pattern.compile("[a-z]").matcher(build.modules.get(module));
            boolean skipped = before.anyMatch(verdict -> !verdict.equals("SUCCEED"));
            verdicts.add(skipped ? "SKIP" : failing.find() ? "FAIL at " + failing.start() : "SUCCEED");
        }
        return verdicts;
    }
}
