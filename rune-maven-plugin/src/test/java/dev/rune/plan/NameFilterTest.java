package dev.rune.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.model.Address;
import dev.rune.model.TestCase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameFilterTest {
    private static final String CLASS = "[engine:junit-jupiter]/[class:shop.CartTest]";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Test#add           | false | adds | /[method:adds()]                | /[method:adds()]
            shop.CartTest#add  | true  | adds | /[method:adds()]                | none
            CartTest#adds      | true  | adds | /[method:adds()]                | none
            shop.CartTest#adds | true  | adds | /[test-template:adds(int)]      | /[test-template:adds(int)]
            Cart               | false | adds | /[method:adds()]                | whole
            shop.CartTest      | true  | adds | /[method:adds()]                | whole
            'adds[3]'          | false | adds | /[method:adds()]                | none
            'adds[3]'          | false | adds | /[test-template:adds(int)]      | /[test-template:adds(int)]/[test-template-invocation:#3]
            'add[3]'           | false | adds | /[test-template:adds(int)]      | none
            'adds[3][1]'       | false | adds | /[test-template:adds(int)]      | none
            'made[2][1]'       | false | made | /[test-factory:made()]          | /[test-factory:made()]/[dynamic-container:#2]/[dynamic-test:#1]
            """)
    void selects(String text, boolean exact, String name, String id, String expected) {
        TestCase test = new TestCase(
                "", "", "shop.CartTest", name, new Address("shop.CartTest", CLASS + id, 0, Address.Kind.CONTAINER));

        String selected = new NameFilter(text, exact)
                .select(test, false).stream()
                        .map(address -> address.selector.isEmpty() ? "whole" : address.selector.replace(CLASS, ""))
                        .findFirst()
                        .orElse("none");

        assertThat(selected).isEqualTo(expected);
    }

    @Test
    void aWholeNameIsNeverAPartOfASentence() {
        TestCase sentence = Results.test("shop.CartTest", "total(empty) is zero");

        assertThat(new NameFilter("shop.CartTest#total", true).takes(sentence)).isFalse();
        assertThat(new NameFilter(NameFilter.nameOf(sentence), true).takes(sentence))
                .isTrue();
    }

    @Test
    void anInheritedNestedClassIsSelectedThroughItsSubclassOrItsBase() {
        assertThat(List.of("shop.BrokenTest$Empty#holds", "shop.Contract$Empty#holds", "shop.BrokenTest$Empty"))
                .allMatch(name -> new NameFilter(name, true).takes(Results.inherited()))
                .allMatch(name -> new NameFilter(name, false).takes(Results.inherited()));
        assertThat(new NameFilter("shop.SoundTest$Empty#holds", true).takes(Results.inherited()))
                .isFalse();
    }

    @Test
    void aListedNameHasNoControlCharacterAndSelectsItsTest() {
        TestCase test = Results.test("shop.CartTest", "row[a\nb] ");
        String listed = NameFilter.nameOf(test);

        assertThat(listed).isEqualTo("shop.CartTest#row[a\\u000ab]");
        assertThat(new NameFilter(listed, true).select(test, false)).containsExactly(test.address);
    }
}
