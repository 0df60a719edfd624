package dev.rune.it.jenkins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.Nginx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

@Tag("matrix")
class JenkinsfileIT {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    @Test
    void shardsGiveWhatThePlainStageDoesAndAFailureIsPublished() throws Exception {
        try (Nginx cache = Nginx.start(scratch.resolve("nginx"), "builder", "secret")) {
            Path settings = Files.writeString(scratch.resolve("settings.xml"), cache.settings());
            Map<String, String> environment = Map.of(
                    "BRANCH_NAME",
                    "main",
                    "JOB_NAME",
                    "shop/main",
                    "RUNE_CACHE_REMOTE",
                    cache.url("files"),
                    "SETTINGS",
                    settings.toString());
            Path sources =
                    new Fixture(scratch.resolve("sources")).withSample("").path("");

            Agents sharded = new Agents(scratch.resolve("1"), sources, scratch.resolve("none"), environment);
            assertThat(sharded.build(2)).as("%s", sharded.log).isTrue();
            assertThat(sharded.archive.resolve("target/rune/report.html"))
                    .content()
                    .contains("7 passed");

            Agents plain = new Agents(scratch.resolve("2"), sources, sharded.archive, environment);
            assertThat(plain.build(1)).as("%s", plain.log).isTrue();
            assertThat(plain.results).hasSize(7).containsExactlyInAnyOrderElementsOf(sharded.results);
            assertThat(plain.log).contains("7 passed in 3 modules, 7 cached");

            Files.writeString(
                    sources.resolve("money/src/test/java/BadTest.java"),
                    "class BadTest { @org.junit.jupiter.api.Test void bad() { throw new Error(); } }");
            Agents red = new Agents(scratch.resolve("3"), sources, sharded.archive, environment);
            assertThat(red.build(2)).as("%s", red.log).isFalse();
            assertThat(red.commands)
                    .filteredOn(command -> command.contains("-Drune.timings="))
                    .hasSize(2);
            assertThat(red.results).hasSize(8).contains("BadTest#bad error");
        }
    }
}
