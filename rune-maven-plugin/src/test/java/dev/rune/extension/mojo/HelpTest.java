package dev.rune.extension.mojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.option.Option;
import dev.rune.option.Options;
import dev.rune.option.Topic;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HelpTest {
    @ParameterizedTest
    @EnumSource(Topic.class)
    void theManualHasTheTablesThatTheDeclarationsMake(Topic topic) {
        assertThat(Path.of("../src/site/markdown/options.md")).content(UTF_8).contains("\n\n" + table(topic) + "\n");
    }

    @Test
    void everyOptionHasADefaultValueOrSaysWhatHoldsWithoutOne() {
        assertThat(Options.all()).allMatch(option -> option.defaultText.isEmpty() != option.whenUnset.isEmpty());
    }

    private static String table(Topic topic) {
        StringBuilder table = new StringBuilder("### " + topic.title
                + "\n\n| Option | Variable | Default | Per module | Meaning |\n| --- | --- | --- | --- | --- |\n");
        for (Option<?> option : topic.options()) {
            table.append(String.format(
                    "| `%s` | `%s` | %s | %s | %s |",
                    option.name,
                    option.environmentName,
                    option.defaultText.isEmpty() ? option.whenUnset : "`" + option.defaultText + "`",
                    option.scope == Option.Scope.MODULE ? "yes" : "no",
                    option.meaning));
            table.append('\n');
        }
        return table.toString();
    }
}
