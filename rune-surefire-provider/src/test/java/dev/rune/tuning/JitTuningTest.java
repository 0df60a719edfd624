package dev.rune.tuning;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JitTuningTest {
    @Test
    void theJvmItselfReportsTheFlagsAsSetAndAsRestored() {
        assumeTrue(flag("Tier3DelayOn").equals("5"), "Rune runs this build, and has tuned the JVM");
        JitTuning tuning = JitTuning.start().get();
        try {
            assertThat(flags()).isEqualTo("-1 18 22 150000 450000 600000");
            assertThat(JitTuning.start())
                    .as("a JVM whose flags are not the usual ones")
                    .isEmpty();
        } finally {
            tuning.turn(false);
        }
        assertThat(flags()).isEqualTo("5 11 14 5000 15000 40000");
    }

    @Test
    void aFlagThatTheJvmLacksIsRefused() {
        assertThatThrownBy(() -> new HotSpotFlags(Collections.singleton("Tier9DelayOn")))
                .isInstanceOf(NoSuchFieldException.class);
    }

    private static String flags() {
        return Stream.of(
                        "Tier3DelayOn",
                        "Tier2InvokeNotifyFreqLog",
                        "Tier2BackedgeNotifyFreqLog",
                        "Tier4InvocationThreshold",
                        "Tier4CompileThreshold",
                        "Tier4BackEdgeThreshold")
                .map(JitTuningTest::flag)
                .collect(joining(" "));
    }

    private static String flag(String name) {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption(name)
                .getValue();
    }
}
