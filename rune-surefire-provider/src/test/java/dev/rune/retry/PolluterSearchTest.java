package dev.rune.retry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PolluterSearchTest {
    private static final List<Integer> EARLIER = IntStream.range(0, 40).boxed().toList();

    @Test
    void findsOnePolluterInFewReplaysAndTwoThatOnlyPolluteTogether() {
        for (int polluter : EARLIER) {
            AtomicInteger replays = new AtomicInteger();
            assertThat(PolluterSearch.among(
                            EARLIER,
                            suspects -> Optional.of(replays.incrementAndGet() > 0 && suspects.contains(polluter))))
                    .containsExactly(polluter);
            assertThat(replays).hasValueLessThan(18);
        }
        assertThat(PolluterSearch.among(EARLIER, suspects -> Optional.of(suspects.containsAll(List.of(3, 31)))))
                .containsExactly(3, 31);
    }

    @Test
    void namesNobodyUnlessTheFailureIsReproduced() {
        AtomicInteger runs = new AtomicInteger();

        assertThat(PolluterSearch.among(EARLIER, suspects -> Optional.of(false)))
                .isEmpty();
        assertThat(PolluterSearch.among(EARLIER, suspects -> Optional.of(true))).isEmpty();
        assertThat(PolluterSearch.among(EARLIER, suspects -> Optional.of(runs.incrementAndGet() % 2 == 1)))
                .isEmpty();
        assertThat(PolluterSearch.among(
                        EARLIER, suspects -> suspects.size() > 5 ? Optional.of(true) : Optional.empty()))
                .isEmpty();
    }
}
