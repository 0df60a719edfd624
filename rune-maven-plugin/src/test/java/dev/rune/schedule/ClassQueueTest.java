package dev.rune.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClassQueueTest {
    private static final long START_UP = 500;
    private static final Budget FOUR = Budget.of(4, 1, Optional.empty(), Optional.empty(), true);

    private long now;

    @Test
    void theLongestGoFirstAndTinyOnesTravelTogether() {
        ClassQueue queue = queue(
                new ClassTimes(Map.of("A", 5L, "B", 900L, "C", 10L, "D", 4000L), START_UP, 0), "A", "B", "C", "D");
        ClassQueue.Lane lane = started(queue);

        assertThat(List.of(lane.next(), lane.next(), lane.next(), lane.next()))
                .containsExactly(List.of("D"), List.of("B"), List.of("C", "A"), List.of());
    }

    @Test
    void aJvmIsAddedOnlyIfTheWorkLeftRepaysItsWarmUp() {
        Map<String, Long> times = Map.of("A", 9000L, "B", 1500L, "C", 1500L);
        ClassQueue cheap = queue(new ClassTimes(times, START_UP, 100), "A", "B", "C");
        ClassQueue costly = queue(new ClassTimes(times, START_UP, 8000), "A", "B", "C");
        started(cheap).next();
        started(costly).next();

        assertThat(cheap.backlog()).isNotNull();
        assertThat(costly.backlog()).isNull();
        cheap.newLane();
        cheap.newLane();
        assertThat(cheap.backlog())
                .as("each class that is left has a JVM on its way")
                .isNull();
    }

    @Test
    void withoutHistoryAJvmIsAddedWhenAClassProvesLongAndShowsTheWarmUp() {
        ClassQueue queue = queue(ClassTimes.NONE, "S", "Medium", "TheLargest");
        ClassQueue.Lane first = started(queue);
        assertThat(first.next()).containsExactly("TheLargest");
        assertThat(queue.backlog()).isNull();

        now += START_UP + 1;
        assertThat(queue.backlog()).isNotNull();
        ClassQueue.Lane added = started(queue);
        assertThat(added.next()).containsExactly("S");
        now += 7000;
        assertThat(first.next()).containsExactly("Medium");
        now += 100;
        first.next();
        added.next();

        ClassTimes learnt = queue.learn(Map.of("TheLargest", 8001L, "Medium", 100L, "S", 7100L));
        assertThat(learnt.warmUp).isBetween(7000L, 7100L);
        assertThat(learnt.byClass.get("S")).isLessThanOrEqualTo(100);
    }

    private ClassQueue queue(ClassTimes history, String... classes) {
        ClassQueue queue = new ClassQueue(history, String::length, FOUR, true, () -> now);
        queue.fill(Stream.of(classes).map(List::of).toList());
        return queue;
    }

    private ClassQueue.Lane started(ClassQueue queue) {
        ClassQueue.Lane lane = queue.newLane();
        now += START_UP;
        lane.jvmStarted();
        return lane;
    }
}
