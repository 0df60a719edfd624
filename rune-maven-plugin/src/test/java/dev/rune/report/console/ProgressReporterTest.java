package dev.rune.report.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.model.Counts;
import dev.rune.report.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProgressReporterTest {
    private static final Progress HALF = new Progress(
            new Progress.Part(14, 19, List.of(new Progress.Running("gateway", "compiler:compile", 2000))),
            new Progress.Part(
                    6, 17, List.of(new Progress.Running("core", "", 9000), new Progress.Running("cart", "", 1000))),
            20_000);

    private final List<String> written = new ArrayList<>();
    private long now;

    @Test
    void barsFitAWideAndANarrowScreen() {
        List<Progress.Running> tests =
                List.of(new Progress.Running("core", "LedgerTest#replays\033[2JTheWholeJournal", 4000));
        StatusLines lines = new StatusLines(HALF, new Counts(), tests);

        assertThat(lines.on(new FakeScreen(20, 80, written)))
                .containsExactly(
                        "building  ###########-----  14/19  gateway  compiler:compile 2s",
                        "testing   #####-----------   6/17  0 passed  ~20s left",
                        "          core  LedgerTest#replays\\u001b[2JTheWholeJournal  4s",
                        "          cart  1s",
                        "");
        assertThat(lines.on(new FakeScreen(12, 36, written)))
                .containsExactly(
                        "building  -  14/19  gateway  com...",
                        "testing   -   6/17  0 passed",
                        "  core  LedgerTest#repla...  4s  +1");
        assertThat(lines.on(new FakeScreen(5, 80, written))).isEmpty();
    }

    @Test
    void aLogGetsAHeartbeatAtGrowingIntervalsAndNoEscapeCode() {
        Terminal log = (kind, line) -> written.add(now / 1000 + " " + line);
        try (ProgressReporter reporter = new ProgressReporter(log, Optional.empty(), () -> now)) {
            reporter.buildPlanned(() -> HALF);
            reporter.testStarted(Results.CORE, Results.test("shop.CartTest", "adds"));
            for (now = 0; now <= 180_000; now += 1000) {
                reporter.tick();
            }
        }

        assertThat(written).extracting(line -> line.split(" ")[0]).containsExactly("20", "60", "120", "180");
        assertThat(written.get(0))
                .isEqualTo(
                        "20 running 14/19 built, 6/17 tested, 0 passed, ~20s left: core  CartTest#adds 20s, cart 1s and gateway  compiler:compile 2s");
    }

    private record FakeScreen(int rows, int columns, List<String> written) implements Screen {
        @Override
        public void measure() {}

        @Override
        public boolean hasColour() {
            return false;
        }

        @Override
        public boolean hasUnicode() {
            return false;
        }

        @Override
        public void write(String text) {
            written.add(text);
        }
    }
}
