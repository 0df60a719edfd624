package dev.rune.extension.mojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.option.Option;
import dev.rune.option.Options;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HelpTest {
    @Test
    void theManualHasTheTableThatTheDeclarationsMake() {
        assertThat(Path.of("../src/site/markdown/options.md")).content(UTF_8).contains("\n\n" + table() + "\n");
    }

    private static String table() {
        StringBuilder table = new StringBuilder(
                "| Option | Variable | Default | Per module | Meaning |\n| --- | --- | --- | --- | --- |\n");
        for (Option<?> option : Options.all()) {
            String perModule = option.scope == Option.Scope.MODULE ? "yes" : "no";
            table.append(String.format(
                    "| `%s` | `%s` | `%s` | %s | %s |",
                    option.name, option.environmentName, option.defaultLabel(), perModule, option.meaning));
            table.append('\n');
        }
        return table.toString();
    }
}
