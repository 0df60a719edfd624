package dev.rune.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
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
    void stepsThatRanAheadRunAgainFromTheFirstOnceTheirReviewSaysSo() {
        assertThat(new Simulation(1, true).module("ET").module("EERT").run())
                .endsWith("1:2", "0:SUCCEED", "1:redo", "1:1", "1:2", "1:3", "1:tests", "1:SUCCEED");
        assertThat(new Simulation(1, true).module("ETER").run())
                .containsExactly("0:0", "0:1", "0:tests", "0:2", "0:3", "0:redo", "0:2", "0:3", "0:SUCCEED");
        assertThat(new Simulation(1, true).module("EtR").run()).endsWith("0:2", "0:FAIL");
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

        assertThat(build.verdicts.get(0).step).isOne();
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
            Simulation build = withRandomModules(random, new Simulation(width, failFast));

            build.run(open -> open.get(random.nextInt(open.size())), action -> checkStart(build, action, width));

            assertThat(build.verdicts.values().stream().map(SchedulerTest::verdict))
                    .as("seed %d: %s", seed, build.modules)
                    .containsExactlyElementsOf(stockVerdicts(build, failFast));
        }
    }

    @Test
    void onRandomBudgetsNothingIsExceededAndVerdictsAreStillStocks() {
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            int jobs = 1 + random.nextInt(4);
            int testJobs = 1 + random.nextInt(4);
            Budget budget =
                    Budget.of(2, 1 + random.nextInt(2), Optional.of(jobs), Optional.of(testJobs), random.nextBoolean());
            boolean failFast = !budget.reorders() && random.nextBoolean();
            Simulation build = withRandomModules(random, new Simulation(budget, failFast));
            IntStream.range(0, 7)
                    .filter(module -> random.nextBoolean())
                    .forEach(module -> build.groups.put(module, "db"));

            build.run(open -> open.get(random.nextInt(open.size())), action -> {
                Set<Integer> testing = testingModules(build);
                assertThat(build.running).hasSizeLessThanOrEqualTo(jobs);
                assertThat(testing).hasSizeLessThanOrEqualTo(testJobs);
                assertThat(testing).filteredOn(build.groups::containsKey).hasSizeLessThan(2);
                if (Character.toUpperCase(build.letter(action)) == 'P') {
                    assertThat(build.upstream.get(action.module))
                            .allMatch(other -> build.verdicts.get(other).type == Action.Type.SUCCEED);
                }
            });

            assertThat(build.verdicts.values().stream().map(SchedulerTest::verdict))
                    .as("seed %d: %s", seed, build.modules)
                    .containsExactlyElementsOf(stockVerdicts(build, failFast));
        }
    }

    @Test
    void testsNeverTakeTheLastSlotFromAStepThatTheyMayWaitOn() {
        for (int jobs = 1; jobs <= 3; jobs++) {
            Simulation build = new Simulation(Budget.of(2, 1, Optional.of(jobs), Optional.of(3), false), false)
                    .module("TE")
                    .module("TE")
                    .module("TE")
                    .module("EE");

            build.run(
                    open -> open.stream()
                            .filter(action -> action.type == Action.Type.RUN_STEP || build.log.contains("3:1"))
                            .findFirst()
                            .orElseThrow(),
                    action -> {});

            assertThat(build.log).endsWith("3:SUCCEED");
        }
    }

    /** Those with tests running, or between the first and the last step of their integration tests. */
    private static Set<Integer> testingModules(Simulation build) {
        Set<Integer> testing = new HashSet<>();
        for (Action action : build.running) {
            if (action.type == Action.Type.RUN_TESTS || Character.toUpperCase(build.letter(action)) == 'I') {
                testing.add(action.module);
            }
        }
        for (int module = 0; module < build.modules.size(); module++) {
            int first = build.modules.get(module).indexOf("III");
            if (first >= 0
                    && build.log.contains(module + ":" + first)
                    && !build.log.contains(module + ":" + (first + 2))) {
                testing.add(module);
            }
        }
        return testing;
    }

    private static Simulation withRandomModules(Random random, Simulation build) {
        for (int module = 0; module < 7; module++) {
            StringBuilder steps = new StringBuilder();
            for (char step : ("E"
                            + List.of("T", "TE", "TLEP", "BTTELP", "XTP", "TBEP", "TEIIILP", "RTLP", "TRP", "")
                                    .get(random.nextInt(10)))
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
        assertThat(build.running).filteredOn(other -> other.type == action.type).hasSizeLessThanOrEqualTo(width);
        if (build.running.stream().anyMatch(other -> Character.toUpperCase(build.letter(other)) == 'X')) {
            assertThat(build.running).hasSize(1);
        }
        if (action.type == Action.Type.RUN_TESTS || "LPBX".indexOf(Character.toUpperCase(build.letter(action))) >= 0) {
            assertThat(build.verdicts.keySet()).containsAll(build.predecessors(action.module));
            assertThat(build.running).noneMatch(other -> other.module == action.module && other.step < action.step);
            assertThat(build.modules.get(action.module).substring(0, action.step))
                    .doesNotContainPattern("[a-z]");
            assertThat(build.upstream.get(action.module))
                    .allMatch(other -> build.verdicts.get(other).type == Action.Type.SUCCEED);
        }
    }

    private static String verdict(Action action) {
        return action.type + (action.type == Action.Type.FAIL ? " at " + action.step : "");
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
