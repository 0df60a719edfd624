package dev.rune.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.NodeList;

class ExtensionsFileTest {
    private static final String OTHER = "<extension><artifactId>other</artifactId><version>9</version></extension>";
    private static final String OLD_RUNE =
            "<extension><artifactId>rune-maven-plugin</artifactId><version>0</version></extension>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\n",
                "<extensions/>",
                "\ufeff<extensions xmlns='x' />\n<!-- </extensions> -->",
                "<extensions><!--" + OLD_RUNE + "--></extensions>"
            })
    void runeIsAddedOnce(String content) throws Exception {
        Path file = Files.writeString(folder.resolve("extensions.xml"), content);

        assertThat(ExtensionsFile.addRune(file, "2")).isTrue();
        assertThat(ExtensionsFile.addRune(file, "2")).isFalse();

        NodeList entries = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName("extension");
        assertThat(entries.getLength()).isOne();
        assertThat(entries.item(0).getTextContent()).isEqualToIgnoringWhitespace("dev.rune rune-maven-plugin 2");
    }

    @Test
    void whatIsThereStaysByteForByte() throws IOException {
        String head = "<!-- café -->\r\n<extensions>\r\n\r\n\t" + OTHER + "\r\n";
        Path file = Files.writeString(folder.resolve("extensions.xml"), head + "</extensions>\r\n");

        ExtensionsFile.addRune(file, "2");

        assertThat(Files.readString(file))
                .startsWith(head)
                .endsWith("</extension>\r\n</extensions>\r\n")
                .doesNotContainPattern("[^\r]\n");
    }

    @Test
    void anotherVersionOfRuneIsReplaced() throws IOException {
        Path file = Files.writeString(
                folder.resolve("extensions.xml"), "<extensions>" + OTHER + OLD_RUNE + "</extensions>");

        ExtensionsFile.addRune(file, "2");

        assertThat(file).hasContent("<extensions>" + OTHER + OLD_RUNE.replace(">0<", ">2<") + "</extensions>");
    }

    @Test
    void aBrokenFileIsRefusedAndKept() throws IOException {
        Path file = Files.writeString(folder.resolve("extensions.xml"), "<extensions>" + OTHER);

        assertThatThrownBy(() -> ExtensionsFile.addRune(file, "2")).hasMessageContaining("no complete <extensions>");
        assertThat(file).hasContent("<extensions>" + OTHER);
    }
}
