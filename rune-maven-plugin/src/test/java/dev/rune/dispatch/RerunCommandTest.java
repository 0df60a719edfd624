package dev.rune.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.model.Address;
import dev.rune.model.TestCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class RerunCommandTest {
    private final RerunCommand rerun = new RerunCommand(List.of("mvn", "-Pit's", "test"), List.of("-Dmore"), false);

    @Test
    void aCommandIsAsNarrowAsSurefiresFilterAllowsAndQuotedForTheShell() {
        TestCase inSuite =
                new TestCase("", "", "a.Member", "adds", new Address("a.AllTest", "x", 0, Address.Kind.TEST));
        TestCase engine = new TestCase("", "", "Cucumber", TestCase.CLASS_LEVEL, Address.NONE);

        assertThat(rerun.of(Results.test("a.Outer$In", "row[$(x)]")))
                .isEqualTo("mvn '-Pit'\\''s' test '-Dtest=a.Outer$In#row*' -Dmore");
        assertThat(rerun.of(Results.test("a.Spec", "adds, twice"))).endsWith(" -Dtest=a.Spec -Dmore");
        assertThat(rerun.of(inSuite)).endsWith(" -Dtest=a.AllTest -Dmore");
        assertThat(rerun.of(engine)).endsWith(" test");
    }

    @Test
    void aPolluterRunsFirstWhateverItsName() {
        TestCase polluter = new TestCase("", "", "a.ZTest", TestCase.WHOLE_CLASS, Address.ofClass("a.ZTest"));

        assertThat(rerun.ofPollution(List.of(polluter), Results.test("a.ATest", "adds")))
                .contains("'-Dtest=a.ZTest,a.ATest#adds'", "runOrder=reversealphabetical");
    }
}
