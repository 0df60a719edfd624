package dev.rune.report.ci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.report.BuildProblem;
import dev.rune.report.CoverageSummary;
import dev.rune.report.Dispatcher;
import dev.rune.report.LineCoverage;
import dev.rune.report.console.Terminal;
import dev.rune.report.failure.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CiServerTest {
    @TempDir
    Path workspace;

    private final StringBuilder log = new StringBuilder();
    private final Terminal terminal = (kind, text) -> log.append(text);

    @Test
    void noSplitOfAnOutputMakesACommand() {
        String output = "::error::a\r ::debug::b\n:\u200b:c\nd ###[group]e List::of [x]\n";
        for (int split = 0; split <= output.length(); split++) {
            log.setLength(0);
            Terminal guarded = gitHub().guarded(terminal);
            guarded.write(Terminal.Kind.OUT, output.substring(0, split));
            guarded.write(Terminal.Kind.OUT, output.substring(split));

            assertThat(log.toString().replace("\u200b", "")).doesNotContainPattern("(?m)^\\s*::|##\\[");
            assertThat(log.toString().replace("\\", "")).isEqualTo(output);
        }
    }

    @Test
    void aHugeRunStaysWithinGitHubsLimits() throws IOException {
        Path root = workspace.resolve("a, b");
        Dispatcher dispatcher = new Dispatcher(gitHub().reporters("shop", root, workspace, terminal));
        SortedMap<String, List<int[]>> missed = new TreeMap<>();
        for (int index = 1; index <= 2000; index++) {
            Place place = new Place("C.java", index, index, List.of());
            dispatcher.problem(
                    new BuildProblem("shop", "compiler:compile", "<b>`é`\n".repeat(900), Optional.of(place), true));
            missed.put("F" + index + ".java", List.of(new int[] {1, 2}));
        }
        LineCoverage lines = new LineCoverage(1, 4001, missed);
        dispatcher.coverageMeasured(new CoverageSummary(lines, Optional.of(lines), "main", Optional.empty(), false));
        dispatcher.steadyInQuarantine("shop.SyncTest", 20);
        dispatcher.runFinished(true, false);
        dispatcher.checkReporters();

        assertThat(log.toString().strip().lines())
                .hasSize(20)
                .allMatch(line -> line.matches("::(error|warning) file=a%2C b/\\w+.java,line=\\d+,.*"))
                .allMatch(line -> line.replace("%0A", "\n").length() < 4200)
                .filteredOn(line -> line.startsWith("::error"))
                .hasSize(10);
        assertThat(Files.size(workspace.resolve("summary.md"))).isLessThan(65_536);
        assertThat(workspace.resolve("summary.md"))
                .content(UTF_8)
                .contains(
                        "more, in the reports",
                        "`shop.SyncTest` has passed in all of its last 20 runs",
                        "0.0% (1 of 4,001)")
                .contains("- `` FAILED  shop  compiler:compile  <b>`é`  (C.java:11) ``");
    }

    @Test
    void aJobSummaryThatCannotBeWrittenFailsNoBuild() throws IOException {
        CiServer server =
                new CiServer(Map.of("GITHUB_ACTIONS", "true", "GITHUB_STEP_SUMMARY", workspace + "/gone/job.md"));
        Dispatcher dispatcher = new Dispatcher(server.reporters("shop", workspace, workspace, terminal));
        dispatcher.runFinished(false, false);
        dispatcher.checkReporters();

        assertThat(log).startsWith("Rune cannot add to the job's summary");
        assertThat(workspace.resolve("summary.md")).content().startsWith("## `shop` passed");
    }

    private CiServer gitHub() {
        return new CiServer(Map.of("GITHUB_ACTIONS", "true", "GITHUB_WORKSPACE", workspace.toString()));
    }
}
