package dev.rune.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestResult;
import dev.rune.report.Completion;
import dev.rune.report.Dispatcher;
import dev.rune.report.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReporterTest {
    @TempDir
    Path folder;

    @Test
    void usersTextStaysTextAndEveryTestCostsOneLine() throws IOException {
        Problem problem = new Problem("Error", "<script>\"&\0", "</pre><img src=x>", "");
        TestResult failed = Results.result(
                Results.attempt("<b>", Outcome.FAILURE, problem).withOutput(Results.printed("<iframe>")));
        TestResult[] results = Collections.nCopies(50_000, failed).toArray(TestResult[]::new);

        String page = page(List.of(new Span(Span.Kind.GOAL, "\"><svg>", "jar:jar", 0, 10, 0)), results);

        assertThat(page)
                .contains("&lt;script&gt;&quot;&amp;\\u0000", "&lt;iframe&gt;", "Failures (50,000)", "and 48,999 more")
                .containsOnlyOnce("<script")
                .doesNotContain("<img", "<b>", "<iframe", "<svg", "http:", "https:");
        assertThat(page.length()).isLessThan(1_000_000 + 50 * results.length);
        assertThat(page.lines().filter(line -> line.contains("failed      shop.CartTest#&lt;b&gt;")))
                .hasSameSizeAs(results);
    }

    @Test
    void theCriticalPathFollowsWhatWasWaitedFor() throws IOException {
        Span compile = new Span(Span.Kind.GOAL, "a", "compiler:compile", 0, 1000, 0);
        Span beside = new Span(Span.Kind.GOAL, "b", "compiler:compile", 0, 1010, 0);
        Span first = new Span(Span.Kind.JVM, "a", "fork 1", 1020, 5000, 0);
        Span added = new Span(Span.Kind.JVM, "a", "fork 2", 3000, 6000, 0);
        Span other = new Span(Span.Kind.JVM, "b", "fork 2", 1020, 2990, 0);
        Span unknown = new Span(Span.Kind.GOAL, "a", "antrun:run", 6000, 6500, 5000);
        List<Span> spans = List.of(compile, beside, first, added, other, unknown);

        assertThat(CriticalPath.of(spans)).containsExactlyInAnyOrder(compile, first, added, unknown);
        assertThat(page(spans)).containsOnlyOnce("goal critical held").contains("after waiting 5.0s for tests");
    }

    private String page(List<Span> spans, TestResult... results) throws IOException {
        Path file = folder.resolve("new folder/report.html");
        Dispatcher dispatcher = new Dispatcher(List.of(new HtmlReporter(file, "shop")));
        spans.forEach(dispatcher::spanEnded);
        Stream.of(results).forEach(result -> dispatcher.testFinished(Results.CORE, result));
        dispatcher.executionFinished(Results.CORE, List.of(Results.suite(results)), 1, Completion.COMPLETE);
        dispatcher.runFinished(false, false);
        dispatcher.checkReporters();
        return Files.readString(file);
    }
}
