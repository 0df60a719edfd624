package dev.rune.report.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.Results;
import dev.rune.model.Attempt;
import dev.rune.model.Flake;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.option.Shard;
import dev.rune.plan.shard.RunTimings;
import dev.rune.report.Completion;
import dev.rune.report.Dispatcher;
import dev.rune.report.Division;
import dev.rune.report.Execution;
import dev.rune.report.Suite;
import dev.rune.report.files.JsonReporter;
import dev.rune.report.files.MergedXmlReporter;
import dev.rune.report.files.ShardExtras;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
    private static final List<String> CLASSES = List.of("shop.ATest", "shop.BTest", "shop.CTest");

    @TempDir
    Path folder;

    private final Execution core = Results.withSources();

    private final StringBuilder events = new StringBuilder();

    @BeforeEach
    void writeThreeShards() throws IOException {
        for (int i = 0; i < CLASSES.size(); i++) {
            write((i + 1) + ".json", (i + 1) + "/3", "c0ffee", CLASSES, passing(CLASSES.get(i)));
        }
    }

    @Test
    void everyKindOfResultSurvivesAndTheEventsAreTheNextTimings() throws IOException {
        Attempt failure = Results.attempt("b", Outcome.FAILURE, new Problem("Error", "<no>", "the trace", "B.java:1"))
                .withOutput(Results.printed("said ]]>"));
        Attempt pass = Results.attempt("b", Outcome.PASSED, Problem.NONE);
        write(
                "2.json",
                "2/3",
                "",
                CLASSES,
                result("shop.BTest", "flaky", failure, pass)
                        .withFlake(new Flake(List.of(TestCase.wholeClass("shop.Dirty")), 1, 2)),
                result("shop.BTest", "known", failure).inQuarantine(),
                passing("shop.BTest").fromCache());

        assertThat(merge()).isEmpty();

        assertThat(events)
                .contains(
                        "\"polluter\":\"shop.Dirty\"",
                        "\"passed\":3,\"failed\":0,\"skipped\":0,\"flaky\":1,\"quarantined\":1,\"notRun\":0,\"cached\":1");
        assertThat(folder.resolve("all.xml"))
                .content()
                .contains("<flakyFailure message=\"&lt;no&gt;\"", "the trace", "said ]]&gt;", "Quarantined");
        Path timings = Files.writeString(folder.resolve("timings.json"), events);
        assertThat(RunTimings.read(timings).of("shop:core").get("surefire@default-test").byClass)
                .containsOnlyKeys(CLASSES)
                .containsEntry("shop.BTest", 1500L);
        assertThat(merge()).as("A second merge beside the first one's events").isEmpty();
    }

    @Test
    void aFailedTestOrAShardThatFailedOtherwiseIsRed() throws IOException {
        write(
                "1.json",
                "1/3",
                "c0ffee",
                CLASSES,
                result("shop.ATest", "bad", Results.attempt("bad", Outcome.CRASHED, Problem.NONE)));
        edit("3.json", text -> text.replace("\"success\":true", "\"success\":false"));

        assertThat(String.join("\n", merge()))
                .containsPattern("Shard 1/3 .* has test failures.*\nShard 3/3 .* failed outside its tests");
        assertThat(events).contains("\"success\":false");
    }

    @Test
    void aFailureIsExplainedAsInItsShardWithoutTheSources() throws IOException {
        Throwable thrown = Results.at(new AssertionError("expected:<[a, b]> but was:<[a]>"), "shop.Cart.total:12");
        Attempt attempt = Results.failed("b", thrown).first();
        write(
                "2.json",
                "2/3",
                "",
                CLASSES,
                result("shop.BTest", "b", attempt.with(attempt.outcome, attempt.problem.withTrimmedTrace("trimmed"))));
        for (String shard : List.of("1.json", "3.json")) {
            edit(shard, text -> text.replaceFirst("\n", "\n{\"type\":\"problem\",\"message\":\"no such class\"}\n"));
        }

        merge();

        assertThat(events)
                .contains("\"file\":\"src/shop/Cart.java\",\"line\":12", "at shop.Cart.total", "\"actual\":\"[a]\"")
                .containsOnlyOnce("no such class");
        assertThat(folder.resolve("all.xml")).content().contains("trimmed").doesNotContain("shop.Cart.total");
    }

    @Test
    void anEntryOfTheFilterMustMatchInSomeShard() throws IOException {
        for (int shard = 1; shard <= 3; shard++) {
            String unmatched = shard == 1 ? "{'Typo':true}" : "{'Typo':true,'ATest':true}";
            edit(
                    shard + ".json",
                    text -> text.replace(
                            "\"aborted\"", ("'unmatched':" + unmatched + ",'aborted'").replace('\'', '"')));
        }

        assertThat(merge()).containsExactly("No test in any shard matches 'Typo' (rune.filter).");
    }

    @Test
    void aMissingShardIsNamed() throws IOException {
        Files.delete(folder.resolve("2.json"));
        assertRefused("Shard 2/3 is missing");
    }

    @Test
    void aDoubledShardIsNamed() throws IOException {
        Files.copy(
                folder.resolve("2.json"),
                Files.createDirectory(folder.resolve("again")).resolve("rune.json"));
        edit("3.json", text -> text + text);
        assertRefused("Shard 2/3 .*again.* is there twice: .*2.json", "Shard 3/3 .* is doubled");
    }

    @Test
    void aShardThatIsCutOffAnywhereIsRefused() throws IOException {
        String whole = Files.readString(folder.resolve("2.json"));
        for (int length = 0; length < whole.length() - 1; length += 13) {
            Files.writeString(folder.resolve("2.json"), whole.substring(0, length));
            assertRefused("2.json\\)? is cut off");
        }
        Files.writeString(folder.resolve("2.json"), whole.replace("\"aborted\":false", "\"aborted\":true"));
        assertRefused("Shard 2/3 .* is cut off: its run was aborted");
    }

    @Test
    void foreignShardsAreNamed() throws IOException {
        write("1.json", "1/3", "decaf", CLASSES, passing("shop.ATest"));
        write("4.json", "4/4", "c0ffee", CLASSES);
        Files.writeString(folder.resolve("whole.json"), "{\"type\":\"run-started\",\"format\":1}");
        assertRefused(
                "Shard 1/3 .* is foreign: .* in its commit",
                "Shard 4/4 .* is foreign: .* number of shards",
                "whole.json is foreign");
    }

    @Test
    void resultsThatAreLostOrDoubledInAFileAreNamed() throws IOException {
        edit("1.json", text -> text.replaceFirst(".*test-finished.*\n", ""));
        edit("2.json", text -> text.replaceFirst(".*test-finished.*\n", "$0$0"));
        assertRefused(
                "Shard 1/3 .* the results of shop.ATest are missing", "Shard 2/3 .* has results of shop.BTest twice");
    }

    @Test
    void aClassThatNoShardOrTwoShardsRanIsNamed() throws IOException {
        write("3.json", "3/3", "c0ffee", CLASSES, passing("shop.BTest"));
        assertThat(merge())
                .containsExactly(
                        "Missing from core, as no shard ran them: shop.CTest.",
                        "There twice in core: shop.BTest in shards [2/3, 3/3].");

        write("3.json", "3/3", "c0ffee", CLASSES.subList(1, 3), passing("shop.CTest"));
        assertThat(merge()).singleElement().asString().containsPattern("Shard 3/3 .* lacks shop.ATest");
    }

    @Test
    void shardsThatFilterDifferentlyOrTogetherRanNoTestThatWasNeededAreRed() throws IOException {
        edit("2.json", text -> text.replace("\"filters\":\"\"", "\"filters\":\"[excludedGroups=slow]\""));
        assertThat(merge())
                .singleElement()
                .asString()
                .contains("filter core differently", "2/3 has [excludedGroups=slow]");

        for (int shard = 1; shard <= 3; shard++) {
            write(shard + ".json", shard + "/3", "c0ffee", CLASSES);
            edit(shard + ".json", text -> text.replace("\"needsTests\":false", "\"needsTests\":true"));
        }
        assertThat(merge()).contains("No shard ran a test of core, and failIfNoTests is set.");
    }

    @Test
    void aShardThatSkippedItsTestsIsRed() throws IOException {
        write("3.json", "3/3", "c0ffee", List.of());
        assertThat(merge()).first().asString().containsPattern("Shard 3/3 .* passed without the tests of core");
    }

    @Test
    void aReportDoesNotReplaceAShard() {
        assertThatThrownBy(() -> Shards.under(folder).checkIsNoShard(folder.resolve("./1.json")))
                .hasMessageContaining("would be overwritten");
    }

    private List<String> merge() throws IOException {
        events.setLength(0);
        return new Merge(Shards.under(folder), core.valueFiles)
                .replay(
                        new Dispatcher(List.of(
                                new JsonReporter(line -> events.append(new String(line, UTF_8)), "1", Merge.MARK),
                                new MergedXmlReporter(folder.resolve("all.xml"), any -> Merge.XML))),
                        dispatcher -> List.of());
    }

    private void assertRefused(String... patterns) {
        for (String pattern : patterns) {
            assertThatThrownBy(this::merge).isInstanceOf(IOException.class).hasMessageFindingMatch(pattern);
        }
    }

    private void edit(String name, UnaryOperator<String> change) throws IOException {
        Files.writeString(folder.resolve(name), change.apply(Files.readString(folder.resolve(name))));
    }

    private static TestResult passing(String className) {
        return result(className, "works", Results.attempt("works", Outcome.PASSED, Problem.NONE));
    }

    private static TestResult result(String className, String name, Attempt... attempts) {
        return new TestResult(Results.test(className, name).withId(className + name), List.of(attempts), 0);
    }

    /** The shard owns the classes of its results. */
    private void write(String name, String shard, String commit, List<String> all, TestResult... results)
            throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
            Dispatcher run = new Dispatcher(List.of(new JsonReporter(
                    out::write, "1", new ShardExtras(Shard.parse(shard), Map.of("commit", commit), any -> Merge.XML))));
            run.runStarted();
            if (!all.isEmpty()) {
                run.divided(
                        core,
                        new Division(
                                all.stream().map(List::of).toList(),
                                Stream.of(results)
                                        .map(result -> result.test.unit())
                                        .collect(toSet())));
            }
            Suite suite = new Suite(ReportName.of(name, ""), 1, Map.of());
            suite.took(1500);
            for (TestResult result : results) {
                suite.add(result);
                run.testFinished(core, result);
            }
            run.executionFinished(core, List.of(suite), 2000, Completion.COMPLETE);
            run.runFinished(false, false);
            run.checkReporters();
        }
    }
}
