package dev.rune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.rune.history.DurationHistory;
import dev.rune.history.FailedTests;
import dev.rune.history.FlakeHistory;
import dev.rune.history.HomeFolder;
import dev.rune.model.Attempt;
import dev.rune.model.Flake;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestResult;
import dev.rune.plan.shard.RunTimings;
import dev.rune.report.Dispatcher;
import dev.rune.report.Execution;
import dev.rune.report.Reporter;
import dev.rune.report.merge.Merge;
import dev.rune.report.merge.Shards;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Reads files that the release {@code a6fa2be} wrote, and that must never be edited. Its one module had a passing and a
 * failing test in CartTest, and a flaky one in TaxTest.
 */
public class StoredFormatsTest {
    public static final Path FOLDER = Path.of("src/test/resources/format-1");

    private static final String MODULE = "shop:cart";
    private static final String EXECUTION = "surefire@default-test";

    private final HomeFolder home = new HomeFolder(FOLDER.resolve("home"), warning -> {});

    @Test
    void durations() {
        assertThat(new DurationHistory(home, MODULE).read().executions.get(EXECUTION).byClass)
                .containsOnly(entry("shop.CartTest", 1048L), entry("shop.TaxTest", 36L));
    }

    @Test
    void failedTests() {
        assertThat(new FailedTests(home, "/tmp/shop []", execution -> true).remembered(MODULE, EXECUTION))
                .extracting(address -> address.selector)
                .containsExactly("[engine:junit-jupiter]/[class:shop.CartTest]/[method:rounds()]");
    }

    @Test
    void flakyTests() {
        List<Attempt> attempts = List.of(
                Results.attempt("wavers", Outcome.FAILURE, Problem.NONE),
                Results.attempt("wavers", Outcome.PASSED, Problem.NONE));

        Flake flake = new FlakeHistory(home, MODULE, EXECUTION)
                .add(new TestResult(Results.test("shop.TaxTest", "wavers"), attempts, 0))
                .flake();

        assertThat(List.of(flake.flakyRuns, flake.recentRuns)).containsExactly(2, 2);
    }

    @Test
    void eventsAsTimings() throws IOException {
        assertThat(RunTimings.read(FOLDER.resolve("timings.json")).of(MODULE).get(EXECUTION).byClass)
                .containsOnlyKeys("shop.CartTest", "shop.TaxTest")
                .allSatisfy((name, millis) -> assertThat(millis).isPositive());
    }

    @Test
    void theEventsOfShards() throws IOException {
        List<String> results = new ArrayList<>();
        Reporter reporter = new Reporter() {
            @Override
            public void testFinished(Execution execution, TestResult result) {
                results.add(result.test.fullName() + " " + result.status() + " "
                        + result.decisive().problem.message());
            }
        };

        List<String> problems = new Merge(Shards.under(FOLDER.resolve("shards")), Results.CORE.valueFiles)
                .replay(new Dispatcher(List.of(reporter)), dispatcher -> List.of());

        assertThat(results)
                .containsExactlyInAnyOrder(
                        "shop.CartTest#adds PASSED ",
                        "shop.CartTest#rounds FAILED expected: <2> but was: <1>",
                        "shop.TaxTest#wavers PASSED ");
        assertThat(problems).singleElement().asString().contains("has test failures: 1 passed, 1 failed");
    }
}
