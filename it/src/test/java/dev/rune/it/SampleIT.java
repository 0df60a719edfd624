package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SampleIT extends FixtureCase {
    @Test
    void theReadmesSampleRunsOnRune() throws Exception {
        Path sample = Environment.CHECKOUT.resolve("sample");
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.(java|xml)"))
                    .toList()) {
                project.write("sample/" + sample.relativize(file), Files.readString(file));
            }
        }

        Build build =
                project.withoutExtension().mvn("-f", "sample", "rune:test").succeeded();

        assertThat(build.log()).contains("Tests: 7 passed in 3 modules");
    }
}
