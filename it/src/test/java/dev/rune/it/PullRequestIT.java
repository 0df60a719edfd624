package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A pull request on GitHub Actions, built whole and in shards. */
class PullRequestIT extends FixtureCase {
    private static final String PRICE = """
        public class Price {
            public static int net() { return 1; }
            %s
        }""";

    @Test
    void changedLinesAndFailuresReachTheAnnotationsTheSummaryAndThePage() throws Exception {
        FixtureModule money = project.module("money").main("Price", PRICE.formatted(""));
        FixtureModule shop = project.module("shop").dependsOn("money").jupiter();
        project.commit();
        project.run(List.of("git", "update-ref", "refs/remotes/origin/target", "HEAD"))
                .succeeded();
        money.main(
                "Price",
                PRICE.formatted("public static int gross() { return 2; }\npublic static int tax() { return 3; }"));
        shop.test("GrossTest", "class GrossTest { @org.junit.jupiter.api.Test void runs() { money.Price.gross(); } }");
        shop.test("ScreenTest", """
            import org.junit.jupiter.api.*;
            class ScreenTest {
                @Test void shows(TestReporter reporter) {
                    reporter.publishFile("my shot.txt", org.junit.jupiter.api.extension.MediaType.TEXT_PLAIN,
                            file -> java.nio.file.Files.writeString(file, "seen"));
                    System.out.println("::add-mask::out");
                    Assertions.fail("100% ```\\n::error::forged ##[group]x");
                }
            }""");
        project.commit();
        Path jobSummary = project.home().resolveSibling("job.md");
        project.environment("GITHUB_ACTIONS", "true")
                .environment("GITHUB_BASE_REF", "target")
                .environment("GITHUB_STEP_SUMMARY", jobSummary.toString());

        Build shard = project.mvn(
                        "rune:coverage",
                        "-Drune.failFast=false",
                        "-Drune.capture=false",
                        "-Drune.shard=1/1",
                        "-Drune.json=target/shards/1.json",
                        "-Drune.coverage.failUnderChanged=51")
                .failed();
        assertThat(commands(shard))
                .singleElement()
                .asString()
                .startsWith("::error file=shop/src/test/java/shop/ScreenTest.java,line=8,title=shop.ScreenTest#shows::")
                .contains("100%25");
        assertThat(project.read("shop/target/surefire-reports/TEST-shop.ScreenTest.xml"))
                .contains("[[ATTACHMENT|" + project.path("shop/target/junit-jupiter"));
        assertThat(project.read("target/rune/summary.md"))
                .contains("shard 1/1", "````text")
                .doesNotContain("Changed since");

        // The shard has handed over the changed lines, so the merge needs no repository.
        Files.move(project.path(".git"), project.home().resolveSibling("git"));
        Build merge = project.mvn("rune:merge", "-Drune.from=target/shards").failed();
        assertThat(merge.log()).contains("Only 50.00% of changed lines have run (1 of 2)");
        assertThat(commands(merge))
                .hasSize(3)
                .last()
                .asString()
                .startsWith("::warning file=money/src/main/java/money/Price.java,line=4,endLine=4,");
        String summary = project.read("target/rune/summary.md");
        assertThat(summary).contains("ScreenTest#shows", "Changed since `target`: 50.0% (1 of 2)", "Price.java:4`");
        assertThat(jobSummary).content().contains("shard 1/1").endsWith(summary);
        assertThat(project.read("target/rune/coverage/coverage.json"))
                .contains("\"files\":[{\"path\":\"money/src/main/java/money/Price.java\",\"missing\":[[4,4]]}]");
        List<Path> linked = Pattern.compile("href=\"([^\"]+)\"")
                .matcher(project.read("target/rune/report.html"))
                .results()
                .map(link ->
                        Path.of(project.path("target/rune/report.html").toUri().resolve(link.group(1))))
                .toList();
        assertThat(linked)
                .allMatch(Files::exists)
                .extracting(file -> file.getFileName().toString())
                .containsExactly("my shot.txt", "index.html");
    }

    /** The lines that GitHub's runner would obey. */
    private static List<String> commands(Build build) {
        return build.log()
                .lines()
                .filter(line -> line.strip().startsWith("::") || line.contains("##["))
                .toList();
    }
}
