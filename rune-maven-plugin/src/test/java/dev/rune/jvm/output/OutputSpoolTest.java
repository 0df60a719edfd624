package dev.rune.jvm.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Problem;
import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.StandardStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputSpoolTest {
    private static final String LINE = "x".repeat(999) + "\n";

    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void streamsKeepTheirOrderAndALongTextLosesItsMiddle() throws IOException {
        try (OutputSpool spool = new OutputSpool(folder.resolve("spool"), warnings::add)) {
            SpooledOutput output = new SpooledOutput(spool);
            output.append(StandardStream.OUT, "first ");
            output.append(StandardStream.ERR, "é ");
            IntStream.range(0, 1000).forEach(i -> output.append(StandardStream.OUT, LINE));
            output.append(StandardStream.OUT, "last");
            output.flush();

            assertThat(text(output, EnumSet.of(StandardStream.ERR), 100)).isEqualTo("é ");
            assertThat(text(output, EnumSet.allOf(StandardStream.class), Long.MAX_VALUE))
                    .isEqualTo("first é " + LINE.repeat(1000) + "last");
            assertThat(text(output, EnumSet.of(StandardStream.OUT), 100_000))
                    .startsWith("first x")
                    .endsWith("last")
                    .containsOnlyOnce("[Rune cut ")
                    .hasSizeLessThan(170_000);
        }
    }

    @Test
    void aDiskThatFillsCostsOneWarningAndTheRestOfTheOutput() throws IOException {
        Path file = folder.resolve("spool");
        try (OutputSpool spool = new OutputSpool(
                file, warnings::add, () -> 8_000_000 - file.toFile().length())) {
            SpooledOutput output = new SpooledOutput(spool);
            IntStream.range(0, 20_000).forEach(i -> output.append(StandardStream.OUT, LINE));
            output.flush();

            assertThat(text(output, EnumSet.of(StandardStream.OUT), Long.MAX_VALUE))
                    .startsWith(LINE)
                    .endsWith("bytes of output here]\n");
            assertThat(file.toFile().length()).isLessThan(4_000_000);
            assertThat(spool.store(new Problem("", "", LINE, "")).trace()).isEqualTo(LINE);
            assertThat(warnings).singleElement().asString().contains("nearly full");
        }
    }

    @Test
    void aWriteThatFailsIsTreatedTheSame() throws IOException {
        try (OutputSpool spool = new OutputSpool(folder, warnings::add)) {
            SpooledOutput output = new SpooledOutput(spool);
            IntStream.range(0, 100).forEach(i -> output.append(StandardStream.OUT, LINE));
            output.flush();

            assertThat(text(output, EnumSet.of(StandardStream.OUT), 1000))
                    .isEqualTo("\n[Rune cut 100,000 bytes of output here]\n");
            assertThat(warnings).hasSize(1);
        }
    }

    private static String text(CapturedOutput output, Set<StandardStream> streams, long maxBytes) throws IOException {
        StringBuilder text = new StringBuilder();
        output.copyTo(text::append, streams, maxBytes);
        return text.toString();
    }
}
