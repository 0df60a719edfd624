package dev.rune.jvm.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
    @ParameterizedTest
    @CsvSource({"'', 512", "-Xms4g, 512", "-Xmx2G, 2176", "-Xmx4g -Dx=1 -Xmx256m, 384", "-XX:MaxHeapSize=1048576, 129"})
    void aJvmNeedsItsLastHeapSettingAndSomeMore(String options, long megabytes) {
        assertThat(Memory.ofJvm(options)).isEqualTo(megabytes << 20);
    }
}
