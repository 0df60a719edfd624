package dev.rune.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MakespanTest {
    private static final List<Integer> SLOTS = List.of(8, 32, 64);

    @ParameterizedTest
    @EnumSource
    void aBuildEndsCloseToItsLowerBound(Shape shape) {
        for (int size : List.of(50, 300)) {
            SLOTS.forEach(slots -> check(shape, size, slots, 0, ClockedBuild::lowerBound));
        }
    }

    @ParameterizedTest
    @EnumSource
    @Tag("matrix")
    void aHugeBuildDoesToo(Shape shape) {
        check(shape, 2000, 64, 0, ClockedBuild::lowerBound);
    }

    /** In some small reactors no schedule comes near the plain bound. */
    @ParameterizedTest
    @EnumSource
    void smallBuildsEndCloseToWhatIsPossible(Shape shape) {
        for (int seed = 1; seed <= 5; seed++) {
            for (int slots : SLOTS) {
                check(shape, 50, slots, seed, ClockedBuild::boundWithIdleStart);
            }
        }
    }

    private static void check(Shape shape, int size, int slots, int seed, ToLongFunction<ClockedBuild> bound) {
        for (boolean byClasses : List.of(true, false)) {
            Random random = new Random(31L * seed + size);
            ClockedBuild build = new ClockedBuild(slots, byClasses);
            for (int module = 0; module < size; module++) {
                int classes = shape == Shape.DOMINANT && module == size / 2 ? 10 * size : 1 + (int) skewed(random, 10);
                build.add(
                        200 + skewed(random, 2000),
                        LongStream.range(0, classes)
                                .mapToObj(i -> skewed(random, 700))
                                .toList(),
                        shape.dependencies(module, random));
            }

            double ratio = (double) build.run() / bound.applyAsLong(build);

            assertThat(ratio)
                    .as("%d modules, %d slots, seed %d, by classes: %s", size, slots, seed, byClasses)
                    .isBetween(1.0, 1.15);
            assertThat(build.mostBusy()).isLessThanOrEqualTo(slots);
            assertThat(build.ranEveryClassOnce()).isTrue();
        }
    }

    /** Most values are near the median, and a few are ten times as large. */
    private static long skewed(Random random, long median) {
        return (long) (median * Math.exp(random.nextGaussian()));
    }

    enum Shape {
        CHAIN,
        FAN,
        LAYERS,
        RANDOM,
        DOMINANT;

        List<Integer> dependencies(int module, Random random) {
            int layer = 25 * (module / 25);
            return module == 0
                    ? List.of()
                    : switch (this) {
                        case CHAIN -> List.of(module - 1);
                        case FAN -> List.of(0);
                        case LAYERS ->
                            layer == 0
                                    ? List.of()
                                    : random.ints(3, layer - 25, layer)
                                            .distinct()
                                            .boxed()
                                            .toList();
                        case RANDOM, DOMINANT ->
                            random.ints(random.nextInt(4), 0, module)
                                    .distinct()
                                    .boxed()
                                    .toList();
                    };
        }
    }
}
