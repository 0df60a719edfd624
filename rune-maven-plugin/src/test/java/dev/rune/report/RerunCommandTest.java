package dev.rune.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.model.Address;
import dev.rune.model.TestCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class RerunCommandTest {
    private final RerunCommand rerun = new RerunCommand(List.of("mvn", "-Pit's", "test"), List.of("-Dmore"), false);

    @Test
    void aCommandHasTheWholeNameQuotedForTheShell() {
        assertThat(rerun.of(Results.test("a.Outer$In", "row[$(x)]")))
                .isEqualTo("mvn '-Pit'\\''s' test -Drune.exact '-Drune.filter=a.Outer$In#row[$(x)]'");
        assertThat(rerun.of(Results.test("a.Spec", "total(empty) is zero")))
                .endsWith(" '-Drune.filter=a.Spec#total(empty) is zero'");
        assertThat(rerun.of(Results.inherited())).endsWith("=shop.BrokenTest$Empty#holds'");
    }

    @Test
    void aRowIsNamedSoThatTheNextRunFindsIt() {
        assertThat(rerun.of(Results.test("a.Spec", "adds, and rounds"))).endsWith("#adds\\, and rounds'");
        assertThat(rerun.of(Results.test("a.ATest", "row[a.Cart@1b6d3586]"))).endsWith("#row'");
        assertThat(rerun.of(testNgRow("row[1, 2]"))).endsWith("#row[1, 2]'");
        assertThat(rerun.of(testNgRow("row[a.Cart@1b6d3586]"))).endsWith("#row[5]'");
    }

    @Test
    void whatIsNotListedIsRunThroughItsClass() {
        TestCase inSuite =
                new TestCase("", "", "a.Member", "adds", new Address("a.AllTest", "x", 0, Address.Kind.TEST));
        TestCase setUp =
                new TestCase("", "", "a.NgTest", "up", new Address("a.NgTest", "a.NgTest", 0, Address.Kind.CONTAINER));
        TestCase engine = new TestCase("", "", "Cucumber", TestCase.CLASS_LEVEL, Address.NONE);

        assertThat(rerun.of(inSuite)).endsWith(" -Drune.filter=a.AllTest");
        assertThat(rerun.of(setUp)).endsWith(" -Drune.filter=a.NgTest");
        assertThat(rerun.of(engine)).endsWith(" test");
    }

    @Test
    void aModuleThatRunsAsStockNeedsSurefiresFilterToo() {
        assertThat(rerun.of(new TestCase("", "a.ATest", "a.ATest", "row(int)[1]", Address.NONE)))
                .endsWith(" '-Dtest=a.ATest#row' -Dmore -Drune.exact '-Drune.filter=a.ATest#row'");
        assertThat(rerun.of(new TestCase("", "a.ATest", "a.ATest", "adds two rows", Address.NONE)))
                .endsWith(" -Dtest=a.ATest -Dmore -Drune.exact -Drune.filter=a.ATest");
        assertThat(rerun.of(new TestCase("", "a.ATest", "a.ATest", TestCase.CLASS_LEVEL, Address.NONE)))
                .endsWith(" -Dtest=a.ATest -Dmore -Drune.exact -Drune.filter=a.ATest");
    }

    @Test
    void aPolluterRunsFirstWhateverItsName() {
        TestCase polluter = new TestCase("", "", "a.ZTest", TestCase.WHOLE_CLASS, Address.ofClass("a.ZTest"));

        assertThat(rerun.ofPollution(List.of(polluter), Results.test("a.ATest", "adds")))
                .contains("'-Dtest=a.ZTest,a.ATest#adds'", "runOrder=reversealphabetical")
                .endsWith(" -Drune.filter=a.");
        assertThat(rerun.ofPollution(List.of(polluter), Results.inherited()))
                .contains("-Dtest=a.ZTest,shop.BrokenTest ");
    }

    private static TestCase testNgRow(String name) {
        return new TestCase(
                "", "", "a.ATest", name, new Address("a.ATest", "a.ATest/a.ATest/row/4", 0, Address.Kind.CHAINED_TEST));
    }
}
