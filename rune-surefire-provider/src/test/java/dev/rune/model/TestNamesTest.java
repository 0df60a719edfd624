package dev.rune.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestNamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            adds                    | adds
            adds[2]                 | adds
            adds[2][1]              | adds
            adds[[1, 2], x]         | adds
            adds[a]b]               | adds
            adds(1, 2) [0]          | adds
            total(empty) is zero    | total(empty) is zero
            total(empty)            | total(empty)
            total(empty) is zero[1] | total(empty) is zero
            total [empty]           | total [empty]
            list[0] is first        | list[0] is first
            list[0] is first[x]     | list[0] is first
            [a]                     | [a]
            """)
    void onlyARowIsCutFromAName(String name, String method) {
        assertThat(TestNames.withoutRow(name)).isEqualTo(method);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            adds(int[], String)[1] | adds
            adds{int}[1]           | adds
            made()[2][1]           | made
            adds[1, 2](3)          | adds
            adds[x]                | adds
            total(empty) is zero   | total(empty) is zero
            adds (twice)           | adds (twice)
            """)
    void surefiresNamesLoseTheirParameters(String name, String method) {
        assertThat(TestNames.methodInReport(name)).isEqualTo(method);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [engine:e]/[class:A]/[method:a()]                                   | [engine:e]/[class:A]/[method:a()]
            [engine:e]/[class:A]/[test-factory:a()]/[dynamic-container:#1]/[dynamic-test:#2] | [engine:e]/[class:A]/[test-factory:a()]
            [engine:e]/[class-template:A]/[class-template-invocation:#2]/[method:a()] | [engine:e]/[class-template:A]
            [engine:junit-vintage]/[runner:A]/[test:%5B0%5D]/[test:a%5B0%5D(A)] | [engine:junit-vintage]/[runner:A]
            A/A/a                                                               | A/A/a
            A/A/a%5B0%5D                                                        | A/A
            A/A/a/instance+2/0                                                  | A/A/a
            """)
    void aRowCanMoveWithinItsMethodOrClass(String selector, String above) {
        assertThat(new Address("A", selector, 0, Address.Kind.TEST).allRows().selector)
                .isEqualTo(above);
    }
}
