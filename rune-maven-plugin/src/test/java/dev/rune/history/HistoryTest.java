package dev.rune.history;

import static dev.rune.Results.attempt;
import static dev.rune.Results.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Address;
import dev.rune.model.Flake;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final String TESTS = "surefire@default-test";
    private static final TestResult FLAKY =
            result(attempt("adds", Outcome.FAILURE, Problem.NONE), attempt("adds", Outcome.PASSED, Problem.NONE));

    @TempDir
    Path folder;

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Test
    void aFailureIsRememberedUntilItPassesOrIsGone() {
        run("a", true, ended("one", Outcome.FAILURE), ended("two", Outcome.ERROR), ended("three", Outcome.PASSED));
        assertThat(selectors("a"))
                .containsExactlyInAnyOrder("shop.CartTest/shop.CartTest/one", "shop.CartTest/shop.CartTest/two");

        run("a", false, ended("one", Outcome.PASSED));
        assertThat(selectors("a")).containsExactly("shop.CartTest/shop.CartTest/two");

        run("a", true);
        assertThat(failed().modules()).isEmpty();
    }

    @Test
    void aCrashedClassAndABrokenModuleRunWhole() {
        run("a", false, ended("one", Outcome.CRASHED));
        FailedTests history = failed();
        history.moduleFailed("b");
        history.save();

        assertThat(selectors("a")).isEmpty();
        assertThat(failed().selection("b", TESTS).orElseThrow().isAssigned()).isTrue();
        assertThat(failed().selection("a", "surefire@other")).isEmpty();
        assertThat(new FailedTests(home(), "other profiles", execution -> true).modules())
                .isEmpty();
    }

    @Test
    void flakesAreCountedOverTheLastTwentyRuns() {
        for (int run = 0; run < 30; run++) {
            FlakeHistory history = flakes();
            if (run % 10 == 0) {
                history.add(FLAKY);
            } else {
                history.add(ended("adds", Outcome.PASSED));
            }
            history.save(true);
        }

        Flake flake = flakes().add(FLAKY).flake();
        assertThat(List.of(flake.flakyRuns, flake.recentRuns)).containsExactly(2, 20);
    }

    @Test
    void onlyRunsThatHadATestCountForIt() {
        for (String name : List.of("other", "other", "adds", "other", "adds")) {
            FlakeHistory history = flakes();
            history.add(ended(name, Outcome.PASSED));
            history.save(true);
        }

        Flake flake = flakes().add(FLAKY).flake();
        assertThat(List.of(flake.flakyRuns, flake.recentRuns)).containsExactly(1, 3);
    }

    @Test
    void aRowIsLookedForInItsWholeMethodUnlessItsNameWasSeen() {
        run("a", true, row(1, "good", Outcome.PASSED), row(2, "bad", Outcome.FAILURE));

        assertThat(search(row(2, "bad", Outcome.PASSED)).methodsOfMissedRows()).isEmpty();
        assertThat(search(row(2, "good", Outcome.PASSED)).methodsOfMissedRows())
                .extracting(address -> address.selector)
                .containsExactly("C/C/rows");
        assertThat(search(row(2, "good", Outcome.PASSED)).lost()).isEmpty();
        assertThat(search(ended("other", Outcome.PASSED)).lost()).hasSize(1);

        run("a", false, row(2, "good", Outcome.PASSED));
        assertThat(failed().modules()).containsExactly("a");
    }

    @Test
    void aRowThatSharesItsNameIsFoundOnlyByFailingAgain() {
        run("a", true, row(1, "same", Outcome.PASSED), row(2, "same", Outcome.FAILURE));
        run("a", true, row(2, "same", Outcome.FAILURE));

        assertThat(search(row(2, "same", Outcome.FAILURE)).methodsOfMissedRows())
                .isEmpty();
        assertThat(search(row(2, "same", Outcome.PASSED)).methodsOfMissedRows()).hasSize(1);
    }

    @Test
    void filesOfFormatOneOpen() throws IOException {
        writeBoth();
        Files.writeString(fileOf("failed"), """
                {"format":1,"key":"project","failed":[{"module":"old","execution":"surefire@default-test","owner":"shop.CartTest","selector":"x/y"}]}""");
        Files.writeString(fileOf("flakes"), """
                {"format":1,"key":"a surefire@default-test","runs":[["shop.CartTest#adds"],[],["shop.CartTest#adds"]]}""");

        assertThat(selectors("old")).containsExactly("x/y");
        assertThat(flakes().add(FLAKY).flake().flakyRuns).isEqualTo(3);
        assertThat(flakes().add(FLAKY).flake().recentRuns).isEqualTo(4);
    }

    @Test
    void aDamagedFileLosesAtMostItsHistory() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            writeBoth();
            for (Path file : List.of(fileOf("failed"), fileOf("flakes"))) {
                byte[] bytes = Files.readAllBytes(file);
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
                Files.write(file, random.nextBoolean() ? bytes : Arrays.copyOf(bytes, random.nextInt(bytes.length)));
            }

            assertThat(flakes().add(FLAKY).status()).isEqualTo(Status.FLAKY);
            run("new", true, ended("one", Outcome.FAILURE));
            assertThat(selectors("new")).as("seed %d", seed).contains("shop.CartTest/shop.CartTest/one");
        }
    }

    @Test
    void buildsThatWriteAtOnceNeverLeaveHalfAFile() {
        run("a", true, ended("one", Outcome.FAILURE));

        IntStream.range(0, 400).parallel().forEach(build -> {
            run("m" + build % 7, true, ended("t" + build, Outcome.FAILURE));
            assertThat(selectors("a")).hasSize(1);
        });
        assertThat(warnings).isEmpty();
    }

    private void writeBoth() {
        run("a", true, ended("one", Outcome.FAILURE));
        FlakeHistory history = flakes();
        history.add(FLAKY);
        history.save(true);
    }

    private Path fileOf(String kind) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("history/" + kind))) {
            return files.findFirst().orElseThrow();
        }
    }

    private void run(String module, boolean exhaustive, TestResult... results) {
        FailedTests history = failed();
        history.executionFinished(module, TESTS, List.of(results), exhaustive);
        history.save();
    }

    private Set<String> selectors(String module) {
        return failed().selection(module, TESTS).orElseThrow().wanted.get("shop.CartTest");
    }

    private FailedTests failed() {
        return new FailedTests(home(), "project", execution -> true);
    }

    private FlakeHistory flakes() {
        return new FlakeHistory(home(), "a", TESTS);
    }

    private HomeFolder home() {
        return new HomeFolder(folder, warnings::add);
    }

    private FailureSearch search(TestResult result) {
        return new FailureSearch(failed().remembered("a", TESTS), List.of(result));
    }

    private static TestResult row(int position, String name, Outcome outcome) {
        Address address =
                new Address("C", "C/C/rows/" + position, Address.fingerprintOf(List.of(name)), Address.Kind.TEST);
        return ended("rows", outcome).withTest(new TestCase(name, "suite", "C", "rows[" + position + "]", address));
    }

    private static TestResult ended(String name, Outcome outcome) {
        return result(attempt(name, outcome, Problem.NONE));
    }
}
