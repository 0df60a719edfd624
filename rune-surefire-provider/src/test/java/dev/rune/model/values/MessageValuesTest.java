package dev.rune.model.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class MessageValuesTest {
    static Stream<List<String>> messages() {
        return Stream.of(
                List.of("total ==> expected: <a\nb> but was: <a>b>", "a\nb|a>b"),
                List.of("expected:<1> but was:<2>", "1|2"),
                List.of("Lists differ at element [1]: expected [[x]] but found []", "[x]|"),
                List.of("\nexpected: \"a\"\n but was: \"\"", "a|"),
                List.of(
                        "[why] \r\nexpected: \r\n  \"a\n   b\"\r\n but was: \r\n  \"a\"\r\nwhen comparing so",
                        "a\n b|a"),
                List.of("\nExpecting:\n <\"got\">\nto be equal to:\n <\"wanted\">\nbut was not.", "wanted|got"),
                List.of(
                        "\nExpecting actual:\n  [1, 2]\nto contain exactly in any order:\n  [3]\nelements not found:\n  [3]\n",
                        "[3]|[1, 2] unordered"),
                List.of("why\nExpected: is \"a\\r\\n\\\"\"\n     but: was <5>", "a\r\n\"|5"),
                List.of("value of: f()\nexpected: 1\nbut was : 2", "1|2"),
                List.of("expected:\n    a\n     b\nbut was:\n    c", "a\n b|c"),
                List.of("\nExpected: a string containing \"a\"\n     but: was \"b\"", "none"),
                List.of("expected: java.lang.Long<1> but was: java.lang.Integer<1>", "none"),
                List.of("Failed:\n\texpected [1] but found [2],\n\texpected [3] but found [4]", "none"));
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.MethodSource("messages")
    void readsBothValuesOrNeither(List<String> row) {
        assertThat(MessageValues.in(row.get(0)).map(MessageValuesTest::describe).orElse("none"))
                .isEqualTo(row.get(1));
    }

    @Test
    void theRootCausesOwnValuesComeBeforeItsMessage() throws ReflectiveOperationException {
        Throwable root = new org.opentest4j.AssertionFailedError("expected: <x> but was: <y>", Set.of(1), "2");

        assertThat(ThrownValues.of(new IllegalStateException(root)).map(MessageValuesTest::describe))
                .contains("[1]|2 unordered");
        assertThat(ThrownValues.of(new AssertionError(root.getMessage(), new IllegalStateException())))
                .isEmpty();
    }

    @Test
    void anExcerptStartsAtALineShortlyBeforeTheDifference() {
        String same = "line\n".repeat(100_000);

        Values excerpt = new Values(same + "a\n" + same, same + "b\n" + same, false).excerpt("files");

        assertThat(excerpt.isHuge()).isFalse();
        assertThat(excerpt.skippedLines + excerpt.actual().lines().toList().indexOf("b"))
                .isEqualTo(100_000);
        assertThat(excerpt.expected()).startsWith("line\n");
    }

    private static String describe(Values values) {
        return values.expected() + "|" + values.actual() + (values.isUnordered ? " unordered" : "");
    }
}
