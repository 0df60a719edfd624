package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import org.junit.jupiter.api.Test;

class SampleIT extends FixtureCase {
    @Test
    void theReadmesSampleRunsOnRune() throws Exception {
        Build build = project.withSample("sample")
                .withoutExtension()
                .mvn("-f", "sample", "rune:test")
                .succeeded();

        assertThat(build.log()).contains("Tests: 7 passed in 3 modules");
    }
}
