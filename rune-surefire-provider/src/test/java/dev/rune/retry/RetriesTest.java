package dev.rune.retry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Selectors;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetriesTest implements Retries.Listener {
    private static final List<Outcome> OUTCOMES =
            List.of(Outcome.PASSED, Outcome.PASSED, Outcome.FAILURE, Outcome.ERROR, Outcome.SKIPPED);

    private final List<TestResult> results = new ArrayList<>();
    private final List<String> suspects = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();

    /** Rows take random outcomes, share names, change places, vanish, and lose their JVM. */
    @Test
    void everyTestGetsOneVerdictAndOnlyItsOwnPassClearsItsFailure() {
        int flaky = 0;
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            results.clear();
            int allowed = random.nextInt(4);
            Retries retries = retries(allowed, 20);
            List<Row> rows = IntStream.range(0, 1 + random.nextInt(5))
                    .mapToObj(row -> new Row("name" + random.nextInt(4)))
                    .toList();
            for (int i = 0; i < rows.size(); i++) {
                rows.get(i).first = OUTCOMES.get(random.nextInt(OUTCOMES.size()));
                retries.add(row(i, rows.get(i).name), attempt(rows.get(i).first));
            }
            for (int batches = 0; retries.hasMore(); batches++) {
                assertThat(batches).as("batches, seed %d", seed).isLessThan(30);
                play(retries, rows, random);
            }

            for (int i = 0; i < rows.size(); i++) {
                String id = row(i, "").id;
                Row row = rows.get(i);
                List<TestResult> own = results.stream()
                        .filter(result -> result.test.id.equals(id))
                        .toList();
                assertThat(own).as("seed %d", seed).hasSize(1);
                assertThat(own.get(0).attempts.size()).isLessThanOrEqualTo(allowed + 1);
                assertThat(own.get(0).first().outcome).isEqualTo(row.first);
                if (row.first.isRed() && !own.get(0).failsBuild()) {
                    assertThat(row.passedLater).as("seed %d", seed).isTrue();
                    flaky++;
                }
            }
        }
        assertThat(flaky).isGreaterThan(100);
    }

    @Test
    void onlyTheLastRetryOfAClasssFirstTestNeedsAFreshJvm() {
        Retries retries = retries(2, 20);
        retries.add(method("Other", "pollutes"), attempt(Outcome.PASSED));
        retries.add(row(0, "x"), attempt(Outcome.FAILURE));

        retry(retries, false, row(0, "x"), Outcome.FAILURE);
        assertThat(retries.nextRetries(false)).isNull();
        retries.jvmStarted();
        retry(retries, true, row(0, "x"), Outcome.PASSED);

        assertThat(suspects).containsExactly("x");
        assertThat(statusOf("x")).isEqualTo(Status.FLAKY);
    }

    @Test
    void aLaterTestIsNeverRetriedAloneInAFreshJvm() {
        Retries retries = retries(1, 20);
        retries.add(method("A", "adds"), attempt(Outcome.PASSED));
        retries.add(method("A", "clears"), attempt(Outcome.FAILURE));

        assertThat(retry(retries, false, method("A", "clears"), Outcome.FAILURE))
                .containsExactly("A/A/clears");
        assertThat(retries.hasMore()).isFalse();
        assertThat(statusOf("clears")).isEqualTo(Status.FAILED);
    }

    @Test
    void aFreshJvmLeavesOutOtherClassesButNotTheEarlierTestsOfItsOwn() {
        Retries retries = retries(1, 20);
        retries.add(method("Other", "pollutes"), attempt(Outcome.PASSED));
        retries.add(method("A", "adds"), attempt(Outcome.PASSED));
        retries.add(method("A", "clears"), attempt(Outcome.FAILURE));
        retries.add(method("A", "later"), attempt(Outcome.PASSED));

        assertThat(retries.nextRetries(false)).isNull();
        retries.jvmStarted();

        assertThat(retry(retries, true, method("A", "clears"), Outcome.PASSED))
                .containsExactlyInAnyOrder("A/A/adds", "A/A/clears");
        assertThat(statusOf("clears")).isEqualTo(Status.FLAKY);
        assertThat(results.get(results.size() - 1).attempts).hasSize(2);
    }

    @Test
    void aClassThatSharesStateRunsItsEarlierTestsInEveryRetry() {
        Retries retries = new Retries(RetryRules.own(2, true, "A"::equals), FailureBudget.unlimited(), this);
        retries.add(method("A", "adds"), attempt(Outcome.PASSED));
        retries.add(method("A", "clears"), attempt(Outcome.FAILURE));

        assertThat(retry(retries, false, method("A", "clears"), Outcome.FAILURE))
                .containsExactlyInAnyOrder("A/A/adds", "A/A/clears");
        assertThat(retries.nextRetries(false)).isNull();
        retries.jvmStarted();
        assertThat(retry(retries, true, method("A", "clears"), Outcome.FAILURE))
                .containsExactlyInAnyOrder("A/A/adds", "A/A/clears");
        assertThat(retries.hasMore()).isFalse();
    }

    @Test
    void surefiresRerunsTellNamesakesApartByTheirPositions() {
        Retries retries = surefires(1, true);
        retries.add(row(0, "same"), attempt(Outcome.PASSED));
        retries.add(row(1, "same"), attempt(Outcome.FAILURE));

        assertThat(retry(retries, false, row(1, "same"), Outcome.PASSED)).containsExactly("engine/A/method/1");
        assertThat(results).extracting(TestResult::status).containsExactly(Status.PASSED, Status.FLAKY);
    }

    @Test
    void surefiresRerunsStayInTheJvmAndEndAtASkip() {
        Retries retries = surefires(3, true);
        retries.add(method("Other", "pollutes"), attempt(Outcome.PASSED));
        retries.add(method("A", "clears"), attempt(Outcome.FAILURE));

        retry(retries, false, method("A", "clears"), Outcome.FAILURE);
        retry(retries, false, method("A", "clears"), Outcome.SKIPPED);

        assertThat(retries.hasMore()).isFalse();
        assertThat(statusOf("clears")).isEqualTo(Status.FAILED);
        assertThat(suspects).containsExactly("clears");
    }

    @Test
    void surefireRerunsNeitherTestNgNorTheSetUpOfJUnit4() {
        Retries retries = surefires(1, true);
        retries.add(node("A/A/testng", Address.Kind.CHAINED_TEST), attempt(Outcome.FAILURE));
        retries.add(node("A", Address.Kind.CONTAINER), attempt(Outcome.ERROR));

        assertThat(retries.hasMore()).isFalse();
        assertThat(results).hasSize(2).allMatch(TestResult::failsBuild);
    }

    @ParameterizedTest
    @CsvSource({"true, FLAKY", "false, FAILED"})
    void aClassRecoversOnlyWhereItsSurefireLetsIt(boolean recent, Status expected) {
        Retries retries = surefires(1, recent);
        Address type = new Address("A", "[engine:e]/[class:A]", 1, Address.Kind.CONTAINER);
        retries.add(new TestCase("A", "A", "A", TestCase.CLASS_LEVEL, type), attempt(Outcome.ERROR));

        retry(retries, false, node("[engine:e]/[class:A]/[method:a()]", Address.Kind.TEST), Outcome.PASSED);

        assertThat(statusOf(TestCase.CLASS_LEVEL)).isEqualTo(expected);
    }

    @Test
    void aRowWithARandomNameIsKnownByItsPosition() {
        Retries surefires = surefires(1, true);
        surefires.add(row(0, "a"), attempt(Outcome.FAILURE));
        retry(surefires, false, row(0, "b"), Outcome.PASSED);

        Retries own = retries(1, 20);
        own.add(row(0, "random"), attempt(Outcome.FAILURE));
        own.add(row(1, "replaced"), attempt(Outcome.FAILURE));
        for (String name : List.of("c", "d")) {
            RetryBatch again = own.nextRetries(true);
            again.add(row(0, name), attempt(Outcome.PASSED));
            again.add(row(1, "another"), attempt(Outcome.PASSED));
            own.finish(again, true);
        }

        assertThat(List.of("a", "random", "replaced"))
                .map(this::statusOf)
                .containsExactly(Status.FLAKY, Status.FLAKY, Status.FAILED);
    }

    @Test
    void aSkipThatIsReportedBeforeItsClassFailsIsRetriedWithIt() {
        Retries retries = retries(1, 20);
        TestCase inside = node("engine/A/inside", Address.Kind.CHAINED_TEST);
        TestCase elsewhere = node("engine/B/elsewhere", Address.Kind.CHAINED_TEST);
        retries.add(elsewhere, attempt(Outcome.SKIPPED));
        retries.add(inside, attempt(Outcome.SKIPPED));
        retries.add(node("engine/A", Address.Kind.CONTAINER), attempt(Outcome.ERROR));

        RetryBatch again = retries.nextRetries(true);
        again.add(inside, attempt(Outcome.PASSED));
        retries.finish(again, true);

        assertThat(again.batch.wanted.get("A")).doesNotContain(elsewhere.id);
        assertThat(results)
                .extracting(result -> result.test.id + " " + result.status())
                .containsExactlyInAnyOrder("engine/B/elsewhere SKIPPED", "engine/A FLAKY", "engine/A/inside PASSED");
    }

    @Test
    void aCrashIsNotRetriedAndQuarantineDoesNotExcuseIt() {
        Retries retries = retries(2, 20);
        retries.add(row(0, "x"), attempt(Outcome.CRASHED));

        assertThat(retries.hasMore()).isFalse();
        assertThat(results.get(0).inQuarantine().failsBuild()).isTrue();
    }

    @Test
    void tooManyFailuresEndAllRetriesWithOneNotice() {
        Retries retries = retries(2, 2);
        IntStream.range(0, 10).forEach(i -> retries.add(row(i, "n" + i), attempt(Outcome.ERROR)));

        assertThat(retries.nextRetries(true)).isNull();
        assertThat(results).hasSize(10).allMatch(TestResult::failsBuild);
        assertThat(notices).hasSize(1);
    }

    @Override
    public void retrying(TestCase test, Attempt failure) {}

    @Override
    public TestCase found(TestCase test) {
        return test.withId("found " + test.id);
    }

    @Override
    public void decided(TestResult result) {
        results.add(result);
    }

    @Override
    public void suspect(TestResult result, Supplier<List<TestCase>> ranBefore) {
        suspects.add(result.test.name);
        decided(result);
    }

    private static void play(Retries retries, List<Row> rows, Random random) {
        RetryBatch again = retries.nextRetries(true);
        List<Row> order = new ArrayList<>(rows);
        if (random.nextInt(3) == 0) {
            Collections.shuffle(order, random);
        }
        for (int i = 0; i < order.size(); i++) {
            TestCase test = row(i, order.get(i).name);
            if (Selectors.isWithin(test.address.selector, again.batch.wanted.get("A")) && random.nextInt(10) > 0) {
                Outcome outcome =
                        random.nextInt(20) == 0 ? Outcome.CRASHED : OUTCOMES.get(random.nextInt(OUTCOMES.size()));
                order.get(i).passedLater |= outcome == Outcome.PASSED;
                again.add(test, attempt(outcome));
                if (outcome.isFatal()) {
                    retries.finish(again, false);
                    return;
                }
            }
        }
        retries.finish(again, true);
    }

    private Retries retries(int allowed, int maxFailures) {
        return new Retries(
                RetryRules.own(allowed, true, className -> false), new FailureBudget(maxFailures, notices::add), this);
    }

    private Retries surefires(int count, boolean recent) {
        return new Retries(
                RetryRules.surefires(count, version -> recent || version.startsWith("3.0"), true),
                FailureBudget.unlimited(),
                this);
    }

    /** Plays one batch in which the test has this outcome, and returns the selectors that the batch asked for. */
    private static Set<String> retry(Retries retries, boolean freshJvm, TestCase test, Outcome outcome) {
        RetryBatch again = retries.nextRetries(freshJvm);
        again.add(test, attempt(outcome));
        retries.finish(again, true);
        return again.batch.wanted.get("A");
    }

    private Status statusOf(String name) {
        return results.stream()
                .filter(result -> result.test.name.equals(name))
                .findFirst()
                .orElseThrow()
                .status();
    }

    private static TestCase method(String className, String name) {
        String selector = Selectors.of(className, className, name);
        return new TestCase(
                selector,
                className,
                className,
                name,
                new Address(className, selector, selector.hashCode(), Address.Kind.TEST));
    }

    private static TestCase row(int position, String name) {
        String selector = "engine/A/method/" + position;
        return new TestCase(
                selector,
                "A",
                "A",
                name,
                new Address("A", selector, Address.fingerprintOf(List.of(name)), Address.Kind.TEST));
    }

    private static TestCase node(String selector, Address.Kind kind) {
        return new TestCase(
                selector,
                "A",
                "A",
                selector,
                new Address("A", selector, Address.fingerprintOf(List.of(selector)), kind));
    }

    private static Attempt attempt(Outcome outcome) {
        return new Attempt(outcome, 1, ReportName.of("A", ""), Problem.NONE);
    }

    private static final class Row {
        private final String name;
        private Outcome first;
        private boolean passedLater;

        Row(String name) {
            this.name = name;
        }
    }
}
