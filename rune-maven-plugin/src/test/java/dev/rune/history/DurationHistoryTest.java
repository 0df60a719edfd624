package dev.rune.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.schedule.ClassTimes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DurationHistoryTest {
    private static final String FORMAT_1 = """
            {"format":1,"key":"shop:core","module":{"buildMillis":1200,"executions":
              {"failsafe@default":{"startUpMillis":800,"warmUpMillis":-1,"classes":{"shop.CartIT":4000}}}}}""";

    @TempDir
    Path folder;

    @Test
    void format1OpensAndAnUpdateKeepsWhatItDoesNotName() throws IOException {
        DurationHistory history = stored(FORMAT_1);

        history.update(
                ClassTimes.UNKNOWN,
                Map.of("surefire@default-test", new ClassTimes(Map.of("shop.CartTest", 30L), 500, 7)));

        assertThat(history.read().buildMillis()).isEqualTo(1200);
        assertThat(history.read().executions.get("failsafe@default").estimate().tests)
                .isEqualTo(4800);
        assertThat(history.read().executions.get("surefire@default-test").warmUp)
                .isEqualTo(7);
    }

    @Test
    void aDamagedFileIsNoHistory() throws IOException {
        assertThat(stored(FORMAT_1.replace("4000", "[]")).read().executions).isEmpty();
    }

    private DurationHistory stored(String content) throws IOException {
        HomeFolder.replace(
                folder.resolve("history/durations/" + UUID.nameUUIDFromBytes("shop:core".getBytes(UTF_8)) + ".json"),
                content);
        return new DurationHistory(new HomeFolder(folder, Assertions::fail), "shop:core");
    }
}
