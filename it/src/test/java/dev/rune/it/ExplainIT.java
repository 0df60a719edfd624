package dev.rune.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Golden;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("matrix")
class ExplainIT extends FixtureCase {
    private static final int ROWS = 30;

    @Test
    void theConsoleTheEventsAndThePageTellEachCauseOnce() throws Exception {
        RedProject.writeTo(project);
        RedProject.addBrokenModules(project);
        project.environment("MAVEN_OPTS", "-Xmx128m -XX:TieredStopAtLevel=1");

        Build build = project.mvn(
                        "rune:test", "-fae", "-Drune.testTimeout=5m", "-Drune.args=secret", "-Dpassword=secret")
                .failed();

        String lastScreen =
                build.out().substring(build.out().indexOf('\n', build.out().lastIndexOf("-rf :")));
        String live = build.out().substring(0, build.out().indexOf("Reactor Summary"));
        String page = project.read("target/rune/report.html");
        for (String framework : RedProject.FRAMEWORKS) {
            Golden.assertIs(framework + "-console.txt", linesOf(framework, live));
            Golden.assertIs(framework + "-events.jsonl", eventsOf(framework, build));
        }
        Golden.assertIs("last-screen.txt", lastScreen);
        Golden.assertIs(
                "problems.jsonl",
                build.events("problem").stream().map(ExplainIT::stable).collect(joining("\n")));
        Golden.assertIs("page.html", stablePart(page));
        assertThat(lastScreen.strip().lines()).hasSizeLessThan(ROWS);
        assertThat(build.summary())
                .containsExactly(
                        "shop SUCCESS",
                        "jupiter FAILURE",
                        "junit4 FAILURE",
                        "testng FAILURE",
                        "typos FAILURE",
                        "unready FAILURE");
        assertThat(build.log() + page).doesNotContain("\033[2J", "\0", "secret", "Slowest classes");
        assertThat(page).containsOnlyOnce("<script>").doesNotContain("<b>", "<Monday>");

        JsonObject huge = build.result("testng.ValuesTest#eHuge").getAsJsonObject("failure");
        assertThat(project.read(huge.get("valueFiles").getAsString() + ".actual"))
                .hasSizeGreaterThan(5_000_000)
                .contains("sum 2");
        for (String trimmed : List.of("jupiter", "junit4")) {
            assertThat(build.result(trimmed + ".CauseTest#rate10")
                            .getAsJsonObject("failure")
                            .get("trace")
                            .getAsString())
                    .contains("at shop.Rates.parse(");
            assertThat(project.read(trimmed + "/target/surefire-reports/TEST-" + trimmed + ".CauseTest.xml"))
                    .contains("no rate")
                    .doesNotContain("at shop.Rates.parse");
        }
    }

    @Test
    void quietTellsOnlyTheFailuresAndEachCommandRunsItsRow() throws Exception {
        RedProject.writeTo(project);

        Build build = project.mvn(
                        "-q", "-fae", "test", "-Drune.filter=CauseTest, #row, #aSpace, !junit4.Cause, !testng.Cause")
                .failed();

        Golden.assertIs("quiet.txt", build.log());
        String twelve =
                build.out().substring(0, build.out().indexOf('\n', build.out().indexOf(" mvn ")));
        assertThat(twelve).contains("and 11 more with this cause").hasSizeLessThan(2500);
        List<String> rows =
                List.of("jupiter.RowsTest#row[2][2]", "junit4.RowsTest#row[<b>, USD]", "testng.RowsTest#row[<b>, USD]");
        assertThat(project.mvn("-fae", "test", "-Drune.exact", "-Drune.filter=" + String.join(",", rows))
                        .failed()
                        .results())
                .containsExactlyElementsOf(
                        rows.stream().map(row -> row + " failed").toList());
        assertThat(project.paste(build.commandWith("jupiter.RowsTest")).failed().results())
                .containsExactly(rows.get(0) + " failed");
    }

    /** Returns Rune's lines on one module's failures: each heading, and the indented lines under it. */
    private static String linesOf(String module, String log) {
        return Pattern.compile("(?m)^\\[ERROR] FAILED  " + module + "  .*(\\R\\[ERROR]     .*)*")
                .matcher(log)
                .results()
                .map(MatchResult::group)
                .collect(joining("\n"));
    }

    private static String eventsOf(String module, Build build) {
        return build.events("test-finished").stream()
                .filter(event -> event.get("module").getAsString().equals(module) && event.has("failure"))
                .filter(event -> !event.get("name").getAsString().matches("rate(?!10).*"))
                .map(ExplainIT::stable)
                .collect(joining("\n"));
    }

    /** Drops the fields that differ between runs or JDKs, and the middle of long texts. */
    private static String stable(JsonObject whole) {
        JsonObject event = whole.deepCopy();
        List.of("time", "group", "millis", "id", "execution", "attempts", "cached")
                .forEach(event::remove);
        if (event.has("failure")) {
            event.remove("message");
            JsonObject failure = event.getAsJsonObject("failure");
            failure.remove("trace");
            failure.asMap().replaceAll((field, value) -> {
                String text = value.getAsString();
                return text.length() < 200 ? value : new JsonPrimitive(text.substring(0, 30) + "...");
            });
        }
        return event.toString();
    }

    private static String stablePart(String page) {
        return page.substring(page.indexOf("<h2>"), page.indexOf("<h2>Timeline"))
                .replaceAll("(?s)The whole trace</summary><pre>.*?</pre>", "The whole trace</summary>");
    }
}
