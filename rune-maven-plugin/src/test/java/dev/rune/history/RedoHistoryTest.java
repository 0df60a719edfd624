package dev.rune.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedoHistoryTest {
    @Test
    void aModuleWaitsForAWeek(@TempDir Path root) {
        HomeFolder home = new HomeFolder(root, warning -> {});
        Clock today = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);
        new RedoHistory(home, today).add("shop:core");

        RedoHistory sixDaysOn = new RedoHistory(home, Clock.offset(today, Duration.ofDays(6)));
        assertThat(sixDaysOn.mustWait("shop:core")).isTrue();
        assertThat(sixDaysOn.mustWait("shop:web")).isFalse();
        assertThat(new RedoHistory(home, Clock.offset(today, Duration.ofDays(8))).mustWait("shop:core"))
                .isFalse();
    }
}
