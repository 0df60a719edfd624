package dev.rune.option;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class NameListTest {
    @Test
    void aCommaSeparatesUnlessItIsInBracketsOrEscaped() {
        assertThat(NameList.split(" A , !#b[1, 2],#c(d, e),,#f\\, g,#h[, I"))
                .containsExactly("A", "!#b[1, 2]", "#c(d, e)", "#f, g", "#h[", "I");
    }

    @Test
    void anyNameComesBackWhole() {
        Random random = new Random(16);
        for (int round = 0; round < 2000; round++) {
            String name = random.ints(8, 0, 8)
                    .mapToObj(index -> "a,[]()\\ ".substring(index, index + 1))
                    .collect(joining("", "A#", "z"));

            assertThat(NameList.split(NameList.escaped(name))).containsExactly(name);
        }
    }
}
