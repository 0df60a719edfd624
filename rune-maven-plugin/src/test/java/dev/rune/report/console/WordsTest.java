package dev.rune.report.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void namesAllOfAShortList() {
        assertThat(Words.firstFew(List.of("a"))).isEqualTo("a");
        assertThat(Words.firstFew(List.of("a", "b"))).isEqualTo("a and b");
        assertThat(Words.firstFew(List.of("a", "b", "c", "d"))).isEqualTo("a, b, c and d");
    }

    @Test
    void countsTheRestOfALongList() {
        assertThat(Words.firstFew(List.of("a", "b", "c", "d", "e"))).isEqualTo("a, b, c and 2 more");
    }
}
