package dev.rune.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.Results;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuarantineTest {
    @TempDir
    Path folder;

    @Test
    void namesCoverRowsAndNestedClassesAndNothingElse() throws IOException {
        Quarantine quarantine =
                read("\uFEFF# Known\r\n\r\n  shop.ÉTest  # why\r\nshop.BTest#row\r\nshop.CTest#row[2]\r\n#shop.DTest"
                        .getBytes(UTF_8));

        assertThat(List.of("shop.ÉTest#a", "shop.ÉTest$In#a", "shop.BTest#row[1]", "shop.CTest#row[2]"))
                .allMatch(name -> quarantine.covers(test(name)));
        assertThat(List.of("shop.ÉTests#a", "shop.BTest#rows", "shop.CTest#row[1]", "shop.DTest#a", "other.BTest#row"))
                .noneMatch(name -> quarantine.covers(test(name)));
    }

    @Test
    void aNameIsTakenWholeWhateverIsInIt() throws IOException {
        Quarantine quarantine =
                read("shop.ATest#total\nshop.ATest#row[a # b]\nshop.ATest#row[a\\u000ab]".getBytes(UTF_8));

        assertThat(quarantine.covers(test("shop.ATest#total(empty) is zero"))).isFalse();
        assertThat(quarantine.covers(Results.test("shop.ATest", "row[a # b]"))).isTrue();
        assertThat(quarantine.covers(Results.test("shop.ATest", "row[a\nb]"))).isTrue();
    }

    @Test
    void anInheritedNestedTestIsNamedInOneSubclassOrInAll() throws IOException {
        for (String name : List.of("shop.BrokenTest", "shop.BrokenTest$Empty#holds", "shop.Contract$Empty#holds")) {
            assertThat(read(name.getBytes(UTF_8)).covers(Results.inherited()))
                    .as(name)
                    .isTrue();
        }
        assertThat(read("shop.SoundTest".getBytes(UTF_8)).covers(Results.inherited()))
                .isFalse();
    }

    @Test
    void anEntryIsIdleIfNoTestHasItsNameAndNotIfItsTestWasLeftOut() throws IOException {
        Quarantine quarantine = read("""
                shop.CartTest#row[1]  # ran
                shop.CartTest#row[9]
                shop.CartTest#gone
                shop.CartTest#tagged[3]
                shop.OtherTest#any name
                shop.GoneTest
                """.getBytes(UTF_8));
        TestResult ran = Results.result(Results.attempt("row[1]", Outcome.PASSED, Problem.NONE));
        quarantine.covers(ran.test);
        quarantine.ranWhole(List.of(ran));
        Map<String, Quarantine.DeclaredMethods> code = Map.of(
                "shop.CartTest", new Quarantine.DeclaredMethods(Set.of("row", "tagged"), true),
                "shop.OtherTest", new Quarantine.DeclaredMethods(Set.of(), false));

        assertThat(quarantine.idleEntries(name -> Optional.ofNullable(code.get(name))))
                .containsExactly("shop.CartTest#row[9]", "shop.CartTest#gone", "shop.GoneTest");
    }

    @Test
    void anEntryIsSteadyOnceAllItsRecentWholeRunsHavePassed() throws IOException {
        assertThat(steadyAfter(Outcome.PASSED, true)).isEmpty();
        assertThat(steadyAfter(Outcome.PASSED, true)).isEmpty();
        assertThat(steadyAfter(Outcome.PASSED, false)).isEmpty();
        assertThat(steadyAfter(Outcome.PASSED, true)).isEqualTo(Map.of("shop.CartTest#adds", 3));

        assertThat(steadyAfter(Outcome.FAILURE, false)).isEmpty();
        for (int run = 1; run < 20; run++) {
            assertThat(steadyAfter(Outcome.PASSED, true)).isEmpty();
        }
        assertThat(steadyAfter(Outcome.PASSED, true)).isEqualTo(Map.of("shop.CartTest#adds", 20));
    }

    @Test
    void aBadFileIsRefusedWithItsCause() {
        assertThatThrownBy(() -> Quarantine.read(folder.resolve("absent"))).hasMessageContaining("no such file");
        assertThatThrownBy(() -> read("a.B\nshop.*".getBytes(UTF_8))).hasMessageContaining("line 2");
        assertThatThrownBy(() -> read("shop.É".getBytes(ISO_8859_1))).hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> read(new byte[2 << 20])).hasMessageContaining("1 MB");
    }

    private Map<String, Integer> steadyAfter(Outcome outcome, boolean isWhole) throws IOException {
        Quarantine quarantine = read("shop.CartTest#adds\nshop.OtherTest".getBytes(UTF_8));
        TestResult result = Results.result(Results.attempt("adds", outcome, Problem.NONE));
        quarantine.covers(result.test);
        QuarantineHistory history =
                new QuarantineHistory(new HomeFolder(folder.resolve("home"), Assertions::fail), "shop", quarantine);
        history.add(List.of(result), isWhole);
        return history.saveAndFindSteady();
    }

    private Quarantine read(byte[] content) throws IOException {
        return Quarantine.read(Files.write(folder.resolve("known flakes"), content));
    }

    private static TestCase test(String name) {
        return Results.test(name.split("#")[0], name.split("#")[1]);
    }
}
