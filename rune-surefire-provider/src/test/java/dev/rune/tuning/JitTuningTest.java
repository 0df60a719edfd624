package dev.rune.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class JitTuningTest {
    @Test
    void theJvmItselfReportsTheFlagsAsSetAndAsRestored() {
        assumeTrue(flag("Tier3DelayOn").equals("5"), "Rune runs this build, and has tuned the JVM");
        JitTuning tuning = JitTuning.start().get();
        try {
            assertThat(flags()).isEqualTo("-1 18 22");
            assertThat(JitTuning.start())
                    .as("a JVM whose flags are not the usual ones")
                    .isEmpty();
        } finally {
            tuning.turn(false);
        }
        assertThat(flags()).isEqualTo("5 11 14");
    }

    @Test
    void aFlagThatTheJvmLacksIsRefused() {
        assertThatThrownBy(() -> new HotSpotFlags(Collections.singleton("Tier9DelayOn")))
                .isInstanceOf(NoSuchFieldException.class);
    }

    private static String flags() {
        return flag("Tier3DelayOn") + " " + flag("Tier2InvokeNotifyFreqLog") + " " + flag("Tier2BackedgeNotifyFreqLog");
    }

    private static String flag(String name) {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption(name)
                .getValue();
    }
}
