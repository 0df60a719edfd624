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
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetriesTest implements Retries.Listener {
    private static final List<Outcome> OUTCOMES =
            List.of(Outcome.PASSED, Outcome.PASSED, Outcome.FAILURE, Outcome.ERROR, Outcome.SKIPPED);

    private final List<TestResult> results = new ArrayList<>();
    private final List<String> passedAlone = new ArrayList<>();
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
            for (int rounds = 0; retries.hasMore(); rounds++) {
                assertThat(rounds).as("rounds, seed %d", seed).isLessThan(30);
                play(retries, rows, random);
            }

            for (int i = 0; i < rows.size(); i++) {
                String id = row(i, "").id();
                Row row = rows.get(i);
                List<TestResult> own = results.stream()
                        .filter(result -> result.test().id().equals(id))
                        .toList();
                assertThat(own).as("seed %d", seed).hasSize(1);
                assertThat(own.get(0).attempts().size()).isLessThanOrEqualTo(allowed + 1);
                assertThat(own.get(0).first().outcome()).isEqualTo(row.first);
                if (row.first.isRed() && !own.get(0).failsBuild()) {
                    assertThat(row.passedLater).as("seed %d", seed).isTrue();
                    flaky++;
                }
            }
        }
        assertThat(flaky).isGreaterThan(100);
    }

    @Test
    void onlyTheLastRetryNeedsAFreshJvm() {
        Retries retries = retries(2, 20);
        retries.add(row(0, "x"), attempt(Outcome.FAILURE));

        Round first = retries.nextRound(false);
        first.add(row(0, "x"), attempt(Outcome.FAILURE));
        retries.finish(first, true);
        assertThat(retries.nextRound(false)).isNull();
        Round last = retries.nextRound(true);
        last.add(row(0, "x"), attempt(Outcome.PASSED));
        retries.finish(last, true);

        assertThat(passedAlone).containsExactly("x");
        assertThat(results).singleElement().extracting(TestResult::status).isEqualTo(Status.FLAKY);
    }

    @Test
    void aSkipThatIsReportedBeforeItsClassFailsIsRetriedWithIt() {
        Retries retries = retries(1, 20);
        TestCase inside = node("engine/A/inside", Address.Kind.CHAINED_TEST);
        TestCase elsewhere = node("engine/B/elsewhere", Address.Kind.CHAINED_TEST);
        retries.add(elsewhere, attempt(Outcome.SKIPPED));
        retries.add(inside, attempt(Outcome.SKIPPED));
        retries.add(node("engine/A", Address.Kind.CONTAINER), attempt(Outcome.ERROR));

        Round round = retries.nextRound(true);
        round.add(inside, attempt(Outcome.PASSED));
        retries.finish(round, true);

        assertThat(round.batch().wanted().get("A")).doesNotContain(elsewhere.id());
        assertThat(results)
                .extracting(result -> result.test().id() + " " + result.status())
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

        assertThat(retries.nextRound(true)).isNull();
        assertThat(results).hasSize(10).allMatch(TestResult::failsBuild);
        assertThat(notices).hasSize(1);
    }

    @Override
    public void retrying(TestCase test, Attempt failure) {}

    @Override
    public TestCase found(TestCase test) {
        return test.withId("found " + test.id());
    }

    @Override
    public void decided(TestResult result) {
        results.add(result);
    }

    @Override
    public void passedAlone(TestResult result) {
        passedAlone.add(result.test().name());
        decided(result);
    }

    private static void play(Retries retries, List<Row> rows, Random random) {
        Round round = retries.nextRound(true);
        List<Row> order = new ArrayList<>(rows);
        if (random.nextInt(3) == 0) {
            Collections.shuffle(order, random);
        }
        for (int i = 0; i < order.size(); i++) {
            TestCase test = row(i, order.get(i).name);
            if (Selectors.isWithin(
                            test.address().selector(), round.batch().wanted().get("A"))
                    && random.nextInt(10) > 0) {
                Outcome outcome =
                        random.nextInt(20) == 0 ? Outcome.CRASHED : OUTCOMES.get(random.nextInt(OUTCOMES.size()));
                order.get(i).passedLater |= outcome == Outcome.PASSED;
                round.add(test, attempt(outcome));
                if (outcome.isFatal()) {
                    retries.finish(round, false);
                    return;
                }
            }
        }
        retries.finish(round, true);
    }

    private Retries retries(int allowed, int maxFailures) {
        return new Retries(allowed, true, new FailureBudget(maxFailures, notices::add), this);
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
