package dev.rune.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionValuesTest {
    private final Properties commandLine = new Properties();
    private final Map<String, String> environment = new HashMap<>();
    private final Properties pom = new Properties();

    private OptionValues options() {
        return new OptionValues(commandLine, environment::get, pom, "core");
    }

    @Test
    void theCommandLineBeatsTheEnvironmentWhichBeatsThePom() {
        assertThat(options().get(Options.SAFE_GOALS)).isEmpty();
        pom.setProperty("rune.safeGoals", " a:one,\r\n  b:Two ");
        assertThat(options().get(Options.SAFE_GOALS)).containsExactly("a:one", "b:two");
        environment.put("RUNE_SAFE_GOALS", "c:three");
        assertThat(options().get(Options.SAFE_GOALS)).containsExactly("c:three");
        commandLine.setProperty("rune.safeGoals", "d:four");
        assertThat(options().get(Options.SAFE_GOALS)).containsExactly("d:four");
    }

    @Test
    void caseAndSpacesDoNotMatter() {
        environment.put("RUNE_TUNE_JVM", " FALSE ");

        assertThat(options().get(Options.TUNE_JVM)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "rune.tunejvm, true, Did you mean rune.tuneJvm?",
        "rune.verbose, ture, Did you mean true?",
        "rune.json, true, it needs a path",
        "rune.jobs, 0, from 1 to 9999",
        "rune.testJobs, 1.5, such as 1.5C",
        "rune.schedule, class, Did you mean classes?",
        "rune.group, true, it needs a name",
        "rune.shard, 0/4, it must be k/n",
        "rune.shard, 5/4, it must be k/n",
        "rune.shard, 1/0, it must be k/n",
        "rune.shard, 2, it must be k/n",
        "rune.shard, 1/99999999999, at most 1000",
        "rune.filter, true, a part of a test",
        "rune.affected, --output=x, a git revision",
        "rune.safeGoals, antrun, not of the form plugin:goal"
    })
    void aMistakeIsNamedWithItsRemedy(String name, String value, String remedy) {
        commandLine.setProperty(name, value);

        assertThatThrownBy(options()::check).isInstanceOf(OptionException.class).hasMessageContainingAll(name, remedy);
    }

    @Test
    void jobsMayBeAMultipleOfTheCpus() {
        environment.put("RUNE_JOBS", " 2.5c ");
        environment.put("RUNE_TEST_JOBS", ".001C");

        assertThat(options().get(Options.JOBS))
                .contains(5 * Runtime.getRuntime().availableProcessors() / 2);
        assertThat(options().get(Options.TEST_JOBS)).contains(1);
    }

    @Test
    void aPomMayHaveOtherRuneProperties() {
        pom.setProperty("rune.version", "1");
        pom.setProperty("rune.capture", "nope");

        assertThatThrownBy(options()::check).hasMessageContainingAll("rune.capture", "a property of core");
    }
}
