package dev.rune.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProviderAgentTest {
    @Test
    void runesProviderGoesInFrontOfSurefiresAndAllElseIsKept(@TempDir Path scratch) throws IOException {
        Path file = Files.createDirectories(scratch.resolve("a b/surefire")).resolve("booter.tmp");
        Files.writeString(file, "providerConfiguration=org.Stock\nodd\\ key=caf\\u00e9 \\\\ =\\n\n");

        ProviderAgent.install(
                "/my jars/booter.jar " + file.getParent() + " 2026-jvmRun3 booter.tmp other.tmp",
                "file:/t",
                "dev.Rune");

        Properties booter = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            booter.load(in);
        }
        assertThat(booter)
                .containsExactlyInAnyOrderEntriesOf(Map.of(
                        "providerConfiguration",
                        "dev.Rune",
                        ProviderAgent.DELEGATE,
                        "org.Stock",
                        ProviderAgent.TICKET,
                        "file:/t",
                        ProviderAgent.FORK_NUMBER,
                        "3",
                        "odd key",
                        "café \\ =\n"));
    }

    @Test
    void anUnfamiliarCommandLineFailsLoudly() {
        assertThatThrownBy(() -> ProviderAgent.install("Booter /nowhere x-jvmRun1 booter.tmp", "file:/t", "dev.Rune"))
                .hasMessageContaining("-Drune.skip");
    }
}
