package dev.rune.inputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.cache.store.Uncacheable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RuleFilesTest {
    @TempDir
    Path folder;

    @Test
    void filesThatRulesNameAreFollowedWhereverTheyAre() throws IOException {
        Path header = write("elsewhere/my header.txt", "// Licence");
        Path deeper = write("shared/deeper.bnd", "");
        Path included = write("other/included.bnd", "-include: ../shared/deeper.bnd\r\n");
        Path rules = write("module/config/rules.xml", """
                <property name="headerFile" value="%s"/>
                <property name="file" value="${basedir}/../other/included.bnd"/>
                <property name="file" value="absent.xml"/>""".formatted(header));

        assertThat(new RuleFiles(List.of(folder.resolve("module"))).namedBy(List.of(rules)))
                .containsExactlyInAnyOrder(header, included, deeper);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Built-By: ${env;USER}", "<property name=\"file\" value=\"https://example.com/a.xml\"/>"})
    void rulesThatTakeFromTheEnvironmentOrAUrlAreRefused(String rule) throws IOException {
        Path rules = write("rules", rule);

        assertThatThrownBy(() -> new RuleFiles(List.of()).namedBy(List.of(rules)))
                .isInstanceOf(Uncacheable.class);
    }

    private Path write(String name, String content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }
}
