package dev.rune.mojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HelpTest {
    @Test
    void theManualHasTheTableThatTheDeclarationsMake() {
        assertThat(Path.of("../src/site/markdown/options.md"))
                .content(UTF_8)
                .contains("\n\n" + Help.forManual() + "\n");
    }
}
