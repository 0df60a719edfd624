package dev.rune.report.failure;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.values.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffTest {
    @Test
    void differencesThatCannotBeSeenAreShown() {
        assertThat(shown("a", "a\n")).containsExactly("- a", "+ a\\n");
        assertThat(shown("a\nb", "a\n\nb")).containsExactly("  a", "+ ", "  b");
        assertThat(shown("a ", "a\u00a0")).containsExactly("- a\u00b7", "+ a\\u00a0");
        assertThat(shown("caf\u00e9", "cafe\u0301")).containsExactly("- caf\u00e9", "+ cafe\\u0301");
        assertThat(texts(diff("\u00e9\\r", "\u00e8\r"), Visible.ASCII))
                .containsExactly("- \\u00e9\\\\r", "+ \\u00e8\\r");
    }

    @Test
    void collectionsAreComparedByElementAndMapsInAnyOrder() {
        assertThat(shown("[[1, 2], \"a, b\"]", "[[1, 2],\n    \"a, c\"]"))
                .containsExactly("  [1, 2]", "- \"a, b\"", "+ \"a, c\"");
        assertThat(shown("{b=2, a=1}", "{a=1, b=3}")).containsExactly("  a=1", "- b=2", "+ b=3");
        assertThat(shown("P[x=1, y=2]", "P[x=1, y=3]")).containsExactly("  x=1", "- y=2", "+ y=3");
        assertThat(shown("[]", "[a, b]")).containsExactly("+ a", "+ b");
        assertThat(diff("{\n a: 1,\n b: 2\n}", "{\n a: 1,\n b: 3\n}").isByElement())
                .isFalse();
    }

    @Test
    void aLongLineIsFoldedAroundItsChange() {
        String same = "word ".repeat(10_000);

        List<String> lines = shown(same + "10.05" + same, same + "10.04" + same);

        assertThat(lines).hasSize(4).allMatch(line -> line.length() < 100).endsWith("  elsewhere");
        assertThat(lines.get(1).charAt(lines.get(2).indexOf('^'))).isEqualTo('4');
    }

    @Test
    void valuesThatShareNothingStillShowBothSides() {
        Function<String, String> text =
                word -> IntStream.range(0, 20_000).mapToObj(line -> word + line).collect(joining("\n"));

        assertThat(shown(text.apply("a"), text.apply("b")))
                .hasSizeLessThan(25)
                .contains("- a0", "+ b0")
                .endsWith("  ... the rest is not shown. elsewhere");
    }

    @Test
    void theSameEditHasOneSignatureWhereverItIs() {
        String signature = diff("<p>&quot;one</p>", "<p>&quote;one</p>").signature();

        assertThat(diff("x\nsay &quot;a&quot; now", "x\nsay &quote;a&quote; now")
                        .signature())
                .isEqualTo(signature);
        assertThat(diff("<p>&amp;one</p>", "<p>&ampe;one</p>").signature()).isNotEqualTo(signature);
    }

    @Test
    void twoValuesThatDifferNeverLookAlike() {
        List<String> pieces = List.of(
                "a",
                "b",
                " ",
                "\n",
                "\r",
                "\t",
                ", ",
                "[",
                "]",
                "{",
                "}",
                "\"",
                "\\",
                "\u00b7",
                "\u200b",
                "\ud83d\ude00",
                "\ud83d\ude01",
                "\033");
        Random random = new Random(16);
        for (int round = 0; round < 20_000; round++) {
            List<String> value = new ArrayList<>(random.ints(random.nextInt(8), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .toList());
            String ends = random.nextBoolean() ? "%s" : "[%s]";
            String expected = ends.formatted(String.join("", value));
            value.add(random.nextInt(value.size() + 1), pieces.get(random.nextInt(pieces.size())));
            value.remove(random.nextInt(value.size()));
            String actual = ends.formatted(String.join("", value));
            Diff diff = diff(expected, actual);

            assertThat(diff.isEmpty()).isEqualTo(expected.equals(actual));
            for (Visible visible : diff.isEmpty() ? new Visible[0] : Visible.values()) {
                List<String> lines = texts(diff, visible);
                assertThat(side(lines, "- ")).as("%s", lines).isNotEqualTo(side(lines, "+ "));
                assertThat(lines + diff.summary(visible)).doesNotContainPattern("[\\p{Cc}\\p{Cs}]");
            }
        }
    }

    private static List<String> side(List<String> lines, String sign) {
        return lines.stream()
                .filter(line -> line.startsWith(sign) || line.matches("  (?! *\\^).*"))
                .map(line -> line.substring(2))
                .toList();
    }

    private static List<String> shown(String expected, String actual) {
        return texts(diff(expected, actual), Visible.UNICODE);
    }

    private static Diff diff(String expected, String actual) {
        return new Diff(new Values(expected, actual, false));
    }

    private static List<String> texts(Diff diff, Visible visible) {
        return diff.lines(visible, 2, 20, () -> "elsewhere").stream()
                .map(line -> line.text)
                .toList();
    }
}
