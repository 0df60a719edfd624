package dev.rune.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TuningTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-XX:-TieredCompilation",
                "-Xmx1g -XX:TieredStopAtLevel=4",
                "-Xint",
                "@options.txt",
                "-XX:+UseJVMCICompiler"
            })
    void theUsersOwnChoiceWins(String options) {
        assertThat(JitFlags.besides(options)).isEmpty();
    }

    @Test
    void otherOptionsLeaveTuningOnAndTheUsersCodeCacheAlone() {
        assertThat(JitFlags.besides("@{argLine} -Xmx1g -Dmail=a@b")).hasSize(2);
        assertThat(JitFlags.besides("-XX:ReservedCodeCacheSize=64m")).containsExactly("-XX:TieredStopAtLevel=1");
    }

    @Test
    void aComputeBoundSuiteEndsUpUntuned() throws IOException {
        assertThat(builds(20_000, 300, 8_000)).containsExactly(true, false, false);
    }

    @Test
    void aLongSuiteThatGainsNothingUntunedIsTriedSoOnce() throws IOException {
        assertThat(builds(20_000, 300, 21_000)).containsExactly(true, false, true);
    }

    @Test
    void aSuiteThatIsStillWarmingUpStaysTuned() throws IOException {
        assertThat(builds(20_000, 6_000, 30_000)).containsExactly(true, true, true);
    }

    @Test
    void aSuiteThatMostlyWaitsStaysTuned() throws IOException {
        TestJvmTuning tuning = new TestJvmTuning(home);
        tuning.jvmFinished("shop:core", 20_000, 300, 1_500);
        tuning.save();

        assertThat(new TestJvmTuning(home).suits("shop:core")).isTrue();
    }

    @Test
    void aRecordOfFormatOneIsReadAndADamagedOneIsPassedOver() throws IOException {
        Path record = Files.createDirectories(home.resolve("tuning")).resolve("tests-shop_core.properties");
        Files.writeString(
                record,
                "format=1\r\ntuned.millis=9000\r\ntuned.longestJvmMillis=9000\r\ntuned.jitMillis=1\r\nuntuned.millis=10\r\n");
        assertThat(new TestJvmTuning(home).suits("shop:core")).isFalse();

        Files.writeString(record, "format=1\ntuned.millis=\\uZ");
        assertThat(new TestJvmTuning(home).suits("shop:core")).isTrue();
    }

    /** Returns whether each of three builds was tuned. */
    private List<Boolean> builds(long tunedMillis, long jitMillis, long untunedMillis) throws IOException {
        List<Boolean> choices = new ArrayList<>();
        for (int build = 0; build < 3; build++) {
            TestJvmTuning tuning = new TestJvmTuning(home);
            boolean tuned = tuning.suits("shop:core");
            tuning.jvmFinished("shop:core", tuned ? tunedMillis : untunedMillis, jitMillis, tunedMillis);
            tuning.save();
            choices.add(tuned);
        }
        return choices;
    }
}
