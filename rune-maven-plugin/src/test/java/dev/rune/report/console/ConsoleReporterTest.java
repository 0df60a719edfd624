package dev.rune.report.console;

import static dev.rune.Results.CORE;
import static dev.rune.Results.attempt;
import static dev.rune.Results.printed;
import static dev.rune.Results.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestResult;
import dev.rune.report.Completion;
import dev.rune.report.Dispatcher;
import dev.rune.report.Execution;
import dev.rune.report.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleReporterTest implements Terminal {
    private final StringBuilder screen = new StringBuilder();

    @Test
    void aFailingRunMatchesItsGoldenFile() throws IOException {
        String trace =
                "java.lang.AssertionError: expected 10.05\n\tat org.junit.Assert.fail(Assert.java:1)\n\tat shop.CartTest.rounds(CartTest.java:88)";
        Problem problem = new Problem(
                "java.lang.AssertionError", "expected 10.05,\n\u001b[31mwas\u001b[2J 10.04", trace, "CartTest.java:88");
        Suite suite = Results.suite(
                result(attempt("adds", Outcome.PASSED, Problem.NONE).withOutput(printed("not shown"))),
                result(attempt("rounds", Outcome.FAILURE, problem).withOutput(printed("rate is 0.5\r\n"))),
                result(
                        attempt("syncs", Outcome.ERROR, new Problem("java.io.IOException", "reset", "", "")),
                        attempt("syncs", Outcome.PASSED, Problem.NONE)));
        Dispatcher dispatcher = new Dispatcher(List.of(new ConsoleReporter(
                this, new ConsoleStyle(Set.of(), Optional.empty()), lines -> lines.forEach(this::error))));

        suite.results().forEach(result -> dispatcher.testFinished(CORE, result));
        dispatcher.executionFinished(CORE, List.of(suite), 61_000, Completion.COMPLETE);
        dispatcher.runFinished(true, false);

        assertThat(screen.toString().replaceFirst("module, \\S+", "module, TIME"))
                .isEqualTo(Files.readString(Path.of("src/test/resources/failing-run.txt")));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 40, 400})
    void theLastScreenFitsAndStartsWithAFailureThatCanBeFixed(int causes) {
        List<String> last = new ArrayList<>();
        Dispatcher dispatcher = new Dispatcher(
                List.of(new ConsoleReporter(this, new ConsoleStyle(Set.of(), Optional.empty()), last::addAll)));
        Execution core = Results.withSources();
        for (int test = 0; test < 3 * causes; test++) {
            Throwable thrown =
                    new AssertionError("expected:<" + "one\n".repeat(99) + "> but was:<" + "two\n".repeat(99) + ">");
            dispatcher.testFinished(
                    core, Results.failed("test" + test, Results.at(thrown, "shop.Cart.total:" + (1 + test % causes))));
        }

        dispatcher.runFinished(true, false);

        assertThat(last.stream()
                        .mapToInt(line -> (line.length() + 8 + 119) / 120)
                        .sum())
                .isLessThan(30);
        assertThat(last)
                .contains("    - one", "    + two", "    1 | code();")
                .anyMatch(line -> line.startsWith("    mvn "));
        assertThat(last).last().asString().startsWith("Tests: 0 passed, ").contains(" failed");
        assertThat(last).noneMatch(line -> line.contains("-Drune.failed"));
    }

    @ParameterizedTest
    @CsvSource({"2000, true", "60000, false"})
    void aSlowClassIsNamedOnlyIfItIsMuchOfTheRun(long runMillis, boolean named) {
        Dispatcher dispatcher = new Dispatcher(
                List.of(new ConsoleReporter(this, new ConsoleStyle(Set.of(), Optional.empty()), lines -> {})));
        TestResult passed = result(attempt("adds", Outcome.PASSED, Problem.NONE));
        dispatcher.testFinished(CORE, passed);
        dispatcher.executionFinished(CORE, List.of(Results.suite(passed)), 1500, Completion.COMPLETE);

        dispatcher.runFinished(false, false, runMillis);

        assertThat(screen.toString().contains("1.5s core  shop.CartTest")).isEqualTo(named);
    }

    @Test
    void quietLosesNeitherALongDescriptionNorTheMessagesOfALargeCause() {
        List<String> last = new ArrayList<>();
        Dispatcher dispatcher = new Dispatcher(List.of(new ConsoleReporter(
                this, new ConsoleStyle(Set.of(ConsoleStyle.Trait.QUIET), Optional.empty()), last::addAll)));
        Execution core = Results.withSources();
        dispatcher.testFinished(
                core,
                Results.failed(
                        "status", new AssertionError("body ".repeat(50) + "the reason expected:<200> but was:<500>")));
        for (int test = 0; test < 40; test++) {
            dispatcher.testFinished(
                    core,
                    Results.failed(
                            "test" + test, Results.at(new IllegalStateException("no " + test), "shop.Cart.total:1")));
        }

        dispatcher.runFinished(true, false);

        assertThat(screen.toString()).doesNotContain("ERROR");
        assertThat(String.join("\n", last))
                .contains("the reason", "+ 500", "and 39 more", "#test39", "IllegalStateException: no 1");
    }

    @Override
    public void write(Kind kind, String text) {
        screen.append(
                switch (kind) {
                    case INFO, SUCCESS -> ("INFO  " + text).stripTrailing() + "\n";
                    case WARN, ERROR -> "%-6s%s".formatted(kind, text).stripTrailing() + "\n";
                    case OUT, ERR -> text;
                });
    }
}
